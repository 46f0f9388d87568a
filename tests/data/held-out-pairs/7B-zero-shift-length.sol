// The shift length may be set to zero and is later a divisor; the fix rejects zero where it is stored.
pragma solidity 0.8.39;

abstract contract Shifts {
    uint256 private span = 8 hours;

    function _setSpan(uint256 value) internal {
        require(value <= 1 days, "bad span"); //-
        require(value >= 1 hours && value <= 1 days, "bad span"); //+
        span = value;
    }

    function _shift() internal view returns (uint256) {
        return block.timestamp / span;
    }
}

contract OnCallRota is Shifts {
    address public immutable lead = msg.sender;
    address[3] public crew;

    function configure(address[3] calldata people, uint256 length) external {
        require(msg.sender == lead, "not lead");
        crew = people;
        _setSpan(length);
    }

    function onCall() external view returns (address) {
        return crew[_shift() % crew.length];
    }
}
