// Closing a round deletes an unbounded storage array, an implicit loop; the fix moves to a new round key.
pragma solidity 0.5.17;

contract Petition {
    struct Round { address[] signers; bytes32 topic; }
    mapping(uint256 => Round) private rounds;
    uint256 public current;
    address public clerk = msg.sender;
    event Closed(bytes32 indexed topic, uint256 count);

    function sign() external {
        rounds[current].signers.push(msg.sender);
    }

    function next(bytes32 topic) external {
        require(msg.sender == clerk, "clerk");
        _close(rounds[current]);
        rounds[current].topic = topic;
    }

    function _close(Round storage r) private {
        emit Closed(r.topic, r.signers.length);
        delete r.signers; //-
        current += 1; //+
    }
}
