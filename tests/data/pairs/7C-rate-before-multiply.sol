// A helper truncates the per-second rate before it is multiplied; the fix divides last.
pragma solidity 0.8.39;

library Streams {
    struct Stream { uint256 total; uint256 start; }
    uint256 internal constant SPAN = 365 days;
    function rate(Stream storage s) internal view returns (uint256) { //-
        return s.total / SPAN; //-
    } //-
    function earned(Stream storage s) internal view returns (uint256) {
        uint256 elapsed = block.timestamp - s.start;
        if (elapsed >= SPAN) return s.total; //+
        if (elapsed > SPAN) elapsed = SPAN; //-
        return rate(s) * elapsed; //-
        return s.total * elapsed / SPAN; //+
    }
}

contract Payroll {
    mapping(address => Streams.Stream) private streams;
    address public immutable employer = msg.sender;

    function hire(address who, uint256 salary) external {
        require(msg.sender == employer, "employer");
        streams[who] = Streams.Stream(salary, block.timestamp);
    }

    function earned(address who) external view returns (uint256) {
        return Streams.earned(streams[who]);
    }
}
