// The stage guard joins two inequalities with or and so always passes; the fix joins them with and.
pragma solidity 0.8.39;

abstract contract Staged {
    enum Stage { Draft, Review, Published, Retracted }
    Stage public stage;

    modifier editable() {
        require(stage != Stage.Published || stage != Stage.Retracted, "final"); //-
        require(stage != Stage.Published && stage != Stage.Retracted, "final"); //+
        _;
    }
}

contract Preprint is Staged {
    address public immutable author = msg.sender;
    bytes32 public manuscript;

    function revise(bytes32 digest) external editable {
        require(msg.sender == author, "not author");
        manuscript = digest;
    }

    function advance() external {
        require(msg.sender == author && stage != Stage.Retracted, "denied");
        stage = Stage(uint8(stage) + 1);
    }
}
