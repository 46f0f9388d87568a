// Approve passes a flag that suppresses the Approval event; the fix passes true.
pragma solidity 0.8.39;

contract OrchardToken {
    uint256 public constant totalSupply = 1e26;
    mapping(address => uint256) public balanceOf;
    mapping(address => mapping(address => uint256)) public allowance;
    event Transfer(address indexed from, address indexed to, uint256 value);
    event Approval(address indexed owner, address indexed spender, uint256 value);

    constructor() {
        balanceOf[msg.sender] = totalSupply;
        emit Transfer(address(0), msg.sender, totalSupply);
    }

    function approve(address spender, uint256 v) external returns (bool) {
        _allow(msg.sender, spender, v, false); //-
        _allow(msg.sender, spender, v, true); //+
        return true;
    }

    function transfer(address to, uint256 v) external returns (bool) {
        return _move(msg.sender, to, v);
    }

    function transferFrom(address from, address to, uint256 v) external returns (bool) {
        _allow(from, msg.sender, allowance[from][msg.sender] - v, false);
        return _move(from, to, v);
    }

    function _allow(address o, address s, uint256 v, bool log) private {
        allowance[o][s] = v;
        if (log) emit Approval(o, s, v);
    }

    function _move(address from, address to, uint256 v) private returns (bool) {
        balanceOf[from] -= v;
        balanceOf[to] += v;
        emit Transfer(from, to, v);
        return true;
    }
}
