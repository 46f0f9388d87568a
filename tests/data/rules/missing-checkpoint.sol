pragma solidity 0.8.30;

library Math {
    function mulDiv(uint a, uint b, uint c) internal pure returns (uint) { return a * b / c; }
    function mulDivUp(uint a, uint b, uint c) internal pure returns (uint) { return (a * b + c - 1) / c; }
}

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

contract Chef is Owned {
    struct Pool { uint points; uint last; uint acc; }
    mapping(uint => Pool) pools;
    function updatePool(uint id) public { Pool storage p = pools[id]; p.acc += (block.timestamp - p.last) * p.points; p.last = block.timestamp; }
    function set(uint id, uint points) external onlyOwner { pools[id].points = points; } //~ medium
}

contract ManagementFee is Owned, Shares {
    uint last;
    uint bps;
    function due() private view returns (uint) { return Math.mulDiv(1e18 * bps, block.timestamp - last, 365 days); }
    function collect() external { _mint(owner, due()); last = block.timestamp; }
    function store(uint n) private { bps = n; }
    function setFee(uint n) external onlyOwner { store(n); } //~ medium
}

// A modifier settles first.
contract Settles is Owned {
    uint last;
    uint rate;
    uint owed;
    modifier accrue() { owed += rate * (block.timestamp - last); last = block.timestamp; _; }
    function poke() external accrue {}
    function setRate(uint n) external onlyOwner accrue { rate = n; }
}

// The rate changes only when the checkpoint is current.
contract MustBeFresh is Owned {
    uint last;
    uint rate;
    uint owed;
    function accrue() external { owed += rate * (block.timestamp - last); last = block.timestamp; }
    function setRate(uint n) external onlyOwner { require(last == block.timestamp); rate = n; }
}
