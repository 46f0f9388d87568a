// What 0.7 brought, and what 0.8 took away.
pragma solidity ~0.7.4;
pragma abicoder v2;

uint constant WIDTH = 2 * 3;
function twice(uint x) pure returns (uint) { return x * 2; }
function twice(int x) pure returns (int) { return x * 2; }

contract Seven {
    uint[WIDTH] row;
    byte finney;

    constructor() {}
    fallback(bytes calldata input) external returns (bytes memory) { return input; }

    function run(uint8 small, bytes calldata data) external returns (string memory) {
        uint[WIDTH] storage pointer = row;
        row[0] = twice(uint(-1)) + uint(twice(-1)) + 2 ** small + (1 << small);
        msg.sender.transfer(1);
        log1(bytes32(0), "topic");
        assembly { pointer.slot := add(row.slot, data.length) data.offset := 4 }
        return unicode"caf\u00e9 ☕";
    }
}
