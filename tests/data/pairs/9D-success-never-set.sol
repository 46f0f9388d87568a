// TransferFrom leaves its named result false on success; the fix assigns it.
pragma solidity 0.8.39;

abstract contract Balances {
    uint256 public totalSupply;
    mapping(address => uint256) public balanceOf;
    event Transfer(address indexed from, address indexed to, uint256 value);

    function _move(address from, address to, uint256 v) internal returns (bool) {
        balanceOf[from] -= v;
        balanceOf[to] += v;
        emit Transfer(from, to, v);
        return true;
    }
}

contract MeadowToken is Balances {
    mapping(address => mapping(address => uint256)) public allowance;
    event Approval(address indexed owner, address indexed spender, uint256 value);

    constructor(uint256 supply) {
        totalSupply = balanceOf[msg.sender] = supply;
        emit Transfer(address(0), msg.sender, supply);
    }

    function approve(address spender, uint256 v) external returns (bool success) {
        allowance[msg.sender][spender] = v;
        emit Approval(msg.sender, spender, v);
        success = true;
    }

    function transfer(address to, uint256 v) external returns (bool success) {
        success = _move(msg.sender, to, v);
    }

    function transferFrom(address from, address to, uint256 v) external returns (bool success) {
        allowance[from][msg.sender] -= v;
        _move(from, to, v); //-
        success = _move(from, to, v); //+
    }
}
