pragma solidity 0.8.30;

contract Cauldron {
    mapping(address => uint) coll;
    mapping(address => uint) debt;
    modifier solvent() { _; require(coll[msg.sender] >= debt[msg.sender] * 2); }
    function borrow(uint n) external solvent { debt[msg.sender] += n; }
    function remove(uint n) external solvent { coll[msg.sender] -= n; payable(msg.sender).transfer(n); }
    function move(address to, uint n) external { coll[msg.sender] -= n; coll[to] += n; } //~ high
}

contract Positions {
    struct Position { uint coll; uint debt; }
    mapping(address => Position) all;
    error Unhealthy();
    function check(address a) private view { if (all[a].debt * 3 > all[a].coll * 2) revert Unhealthy(); }
    function borrow(uint n) external { all[msg.sender].debt += n; check(msg.sender); }
    function withdraw(uint n) external { all[msg.sender].coll -= n; check(msg.sender); }
    function lever(uint n) external { Position storage p = all[msg.sender]; p.debt += n; payable(msg.sender).transfer(n); } //~ high
}

// Adding collateral can only help.
contract TopUp {
    mapping(address => uint) coll;
    mapping(address => uint) debt;
    function check() private view { require(coll[msg.sender] >= debt[msg.sender] * 2); }
    function borrow(uint n) external { debt[msg.sender] += n; check(); }
    function remove(uint n) external { coll[msg.sender] -= n; check(); }
    function add() external payable { coll[msg.sender] += msg.value; }
}

// Repaying can only help.
contract Repays {
    mapping(address => uint) coll;
    mapping(address => uint) debt;
    modifier solvent() { _; require(coll[msg.sender] >= debt[msg.sender] * 2); }
    function borrow(uint n) external solvent { debt[msg.sender] += n; }
    function remove(uint n) external solvent { coll[msg.sender] -= n; }
    function repay() external payable { debt[msg.sender] -= msg.value; }
}
