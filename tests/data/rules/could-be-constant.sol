pragma solidity 0.8.30;

contract Terms {
    bytes32 public tag = keccak256("terms"); //~ gas
    address public founder; //~ gas

    // A function changes it.
    uint public limit = 10;

    // It takes no slot.
    uint public immutable created = block.timestamp;

    constructor() {
        founder = msg.sender;
    }

    function raise() external {
        require(msg.sender == founder);
        limit += 1;
    }
}
