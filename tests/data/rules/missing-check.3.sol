// Safe: an account without debt is always solvent.
pragma solidity 0.8.30;

// An account without debt is always solvent.
contract Closing {
    mapping(address => uint) coll;
    mapping(address => uint) debt;
    function check() private view { require(coll[msg.sender] >= debt[msg.sender] * 2); }
    function borrow(uint n) external { debt[msg.sender] += n; check(); }
    function remove(uint n) external { coll[msg.sender] -= n; check(); }
    function close(uint n) external { require(debt[msg.sender] == 0); coll[msg.sender] -= n; }
}
