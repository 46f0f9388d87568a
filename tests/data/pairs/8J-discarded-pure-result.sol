// A pure library call's result is discarded, so the statement does nothing; the fix assigns it.
pragma solidity 0.8.39;

library Bounds {
    function limit(uint256 v, uint256 max) internal pure returns (uint256) {
        return v > max ? max : v;
    }
}

contract Emissions {
    using Bounds for uint256;
    uint256 public constant MAX_RATE = 10e18;
    address public immutable dao = msg.sender;
    uint256 public rate;
    event RateSet(uint256 rate);

    function setRate(uint256 wanted) external {
        require(msg.sender == dao, "dao");
        wanted.limit(MAX_RATE); //-
        wanted = wanted.limit(MAX_RATE); //+
        rate = wanted;
        emit RateSet(wanted);
    }
}
