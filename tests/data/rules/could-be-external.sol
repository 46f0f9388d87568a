pragma solidity 0.8.30;

contract Notes {
    string text;
    uint edits;

    function write(string memory next) public { //~ gas
        text = next;
        bump();
    }

    function read() public view returns (string memory) { //~ gas
        return text;
    }

    // It is called from inside.
    function bump() public {
        edits++;
    }

    // It is external already.
    function count() external view returns (uint) {
        return edits;
    }
}
