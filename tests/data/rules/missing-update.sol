pragma solidity 0.8.30;

abstract contract Owned {
    address owner = msg.sender;
    error NotOwner();
    modifier onlyOwner() { if (msg.sender != owner) revert NotOwner(); _; }
}

abstract contract Shares {
    uint public totalSupply;
    mapping(address => uint) public balanceOf;
    function _mint(address to, uint n) internal { totalSupply += n; balanceOf[to] += n; }
    function _burn(address from, uint n) internal { balanceOf[from] -= n; totalSupply -= n; }
}

contract Bonus is Shares, Owned {
    function deposit() external payable { _mint(msg.sender, msg.value); }
    function burn(uint n) external { _burn(msg.sender, n); }
    function reward(address to, uint n) external onlyOwner { balanceOf[to] += n; } //~ medium
}

contract Loans is Owned {
    struct Totals { uint debt; }
    Totals t;
    mapping(address => uint) debt;
    function borrow(uint n) external { debt[msg.sender] += n; t.debt += n; }
    function repay() external payable { debt[msg.sender] -= msg.value; t.debt -= msg.value; }
    function cut(address a, uint n) private { debt[a] -= n; }
    function liquidate(address a) external payable { cut(a, msg.value); } //~ medium
}

// A transfer leaves the sum as it was.
contract Moves is Shares {
    function deposit() external payable { _mint(msg.sender, msg.value); }
    function burn(uint n) external { _burn(msg.sender, n); }
    function transfer(address to, uint n, uint fee) external { balanceOf[msg.sender] -= n; balanceOf[to] += n - fee; balanceOf[address(this)] += fee; }
}

// The total changes once, after the loop.
contract Batched is Shares, Owned {
    function deposit() external payable { _mint(msg.sender, msg.value); }
    function burn(uint n) external { _burn(msg.sender, n); }
    function drop(address[] calldata to, uint n) external onlyOwner { for (uint i; i < to.length; i++) balanceOf[to[i]] += n; totalSupply += n * to.length; }
}
