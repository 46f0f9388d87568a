// A base constructor argument is single-quoted; the fix double-quotes it and keeps apostrophes inside other strings.
pragma solidity 0.8.39;

abstract contract Titled {
    string public title;

    constructor(string memory t) {
        title = t;
    }
}

contract Guestbook is Titled('Harbour Inn') { //-
contract Guestbook is Titled("Harbour Inn") { //+
    mapping(address => string) public notes;

    function sign(string calldata note) external {
        require(bytes(note).length > 0, "note can't be empty, it's required");
        require(bytes(notes[msg.sender]).length == 0, "use 'erase' first");
        notes[msg.sender] = note;
    }

    function erase() external {
        delete notes[msg.sender];
    }
}
