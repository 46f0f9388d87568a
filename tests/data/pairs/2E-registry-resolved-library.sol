// The interest library is looked up on every call in a table that the admin can rewrite; the fix links the arithmetic in.
pragma solidity ^0.8.9;

interface IInterest {
    function accrue(uint256 debt) external view returns (uint256);
}

library Interest {
    function accrue(uint256 debt) internal pure returns (uint256) { return debt + debt / 100; }
}

abstract contract Directory {
    address public immutable admin = msg.sender;
    mapping(bytes32 => address) public entries;
    function register(bytes32 name, address where) external {
        require(msg.sender == admin, "not admin");
        entries[name] = where;
    }
}

contract LoanBook is Directory {
    mapping(address => uint256) public debt;
    function record(address borrower, uint256 amount) external {
        require(msg.sender == admin, "not admin");
        debt[borrower] += amount;
    }
    function rollOver() external {
        debt[msg.sender] = IInterest(entries["interest"]).accrue(debt[msg.sender]); //-
        debt[msg.sender] = Interest.accrue(debt[msg.sender]); //+
    }
}
