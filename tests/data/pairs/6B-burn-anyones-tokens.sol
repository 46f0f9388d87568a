// burnFrom destroys any holder's tokens with no consent; the fix spends the caller's allowance.
pragma solidity ^0.8.8;

contract Token {
    mapping(address => uint256) public balanceOf;
    mapping(address => mapping(address => uint256)) public allowance;
    uint256 public totalSupply = 1e24;
    constructor() { balanceOf[msg.sender] = totalSupply; }
    function approve(address spender, uint256 amount) external returns (bool) {
        allowance[msg.sender][spender] = amount;
        return true;
    }
    function transferFrom(address from, address to, uint256 amount) external returns (bool) {
        _use(from, amount);
        balanceOf[from] -= amount;
        balanceOf[to] += amount;
        return true;
    }
    function _use(address from, uint256 amount) internal {
        if (from != msg.sender) allowance[from][msg.sender] -= amount;
    }
}

contract WrappedAsset is Token {
    function burnFrom(address from, uint256 amount) external {
        _use(from, amount); //+
        balanceOf[from] -= amount;
        totalSupply -= amount;
    }
}
