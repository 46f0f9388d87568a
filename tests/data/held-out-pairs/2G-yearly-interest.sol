// Yearly interest accrues per block at an assumed block time; the fix accrues per period that the keeper closes.
pragma solidity 0.5.17;

contract Accruing {
    uint256 public index = 1e18;
    uint256 internal mark;
    uint256 internal constant PER_YEAR = 2102400; //-
    uint256 internal constant PER_YEAR = 12; //+

    function _accrue(uint256 upTo) internal {
        require(upTo > mark, "nothing new");
        index += index * 5 * (upTo - mark) / (100 * PER_YEAR);
        mark = upTo;
    }
}

contract CreditUnion is Accruing {
    address public keeper = msg.sender;
    uint256 public deployedAtBlock = block.number;

    function closePeriod() external {
        require(msg.sender == keeper, "not keeper");
        _accrue(block.number - deployedAtBlock); //-
        _accrue(mark + 1); //+
    }

    function owed(uint128 principal) external view returns (uint256) {
        return principal * index / 1e18;
    }
}
