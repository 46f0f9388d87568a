// An unsigned difference is required to be non-negative, which always holds; the fix compares the operands.
pragma solidity 0.6.12;

library Budget {
    struct Line { uint256 limit; uint256 spent; }

    function spend(Line storage l, uint256 v) internal {
        uint256 left = l.limit - l.spent;
        require(left - v >= 0, "over budget"); //-
        require(left >= v, "over budget"); //+
        l.spent += v;
    }
}

contract Expenses {
    using Budget for Budget.Line;
    mapping(address => Budget.Line) public lines;
    address public immutable cfo = msg.sender;

    function allot(address team, uint256 limit) external {
        require(msg.sender == cfo, "cfo");
        lines[team] = Budget.Line(limit, 0);
    }

    function charge(uint256 v) external {
        lines[msg.sender].spend(v);
    }
}
