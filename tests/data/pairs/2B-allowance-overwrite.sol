// approve overwrites a live allowance, so the spender can front-run and use both; the fix makes the holder state the expected old value.
pragma solidity ^0.6.12;

contract Credits {
    mapping(address => uint256) public balanceOf;
    mapping(address => mapping(address => uint256)) public allowance;
    event Approval(address indexed holder, address indexed spender, uint256 value);
    constructor(uint256 supply) public { balanceOf[msg.sender] = supply; }

    function approve(address spender, uint256 value) external returns (bool) { //-
    function approve(address spender, uint256 seen, uint256 value) external returns (bool) { //+
        require(allowance[msg.sender][spender] == seen, "allowance moved"); //+
        _allow(msg.sender, spender, value);
        return true;
    }
    function transferFrom(address from, address to, uint256 value) external returns (bool) {
        require(balanceOf[from] >= value && allowance[from][msg.sender] >= value, "too much");
        _allow(from, msg.sender, allowance[from][msg.sender] - value);
        balanceOf[from] -= value;
        balanceOf[to] += value;
        return true;
    }
    function _allow(address holder, address spender, uint256 value) private {
        allowance[holder][spender] = value;
        emit Approval(holder, spender, value);
    }
}
