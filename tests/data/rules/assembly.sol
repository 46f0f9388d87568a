pragma solidity 0.8.30;

contract Words {
    function chain() external view returns (uint id) {
        assembly { //~ info
            id := chainid()
        }
    }

    function first(bytes memory data) external pure returns (bytes32 word) {
        assembly ("memory-safe") { //~ info
            word := mload(add(data, 32))
        }
    }

    // The word stands only in a string.
    function label() external pure returns (string memory) {
        return "assembly { }";
    }

    // An unchecked block is still Solidity.
    function next(uint n) external pure returns (uint) {
        unchecked {
            return n + 1;
        }
    }
}
