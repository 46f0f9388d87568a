// In the base contract a private function precedes an internal one; the fix moves it to the end.
pragma solidity 0.7.6;

abstract contract Shelves {
    mapping(bytes32 => address) internal borrower;

    function _key(string memory isbn) private pure returns (bytes32) { //-
        return keccak256(bytes(isbn)); //-
    } //-

    function _swap(string memory isbn, address from, address to) internal {
        bytes32 key = _key(isbn);
        require(borrower[key] == from, "unavailable");
        borrower[key] = to;
    }

    function _key(string memory isbn) private pure returns (bytes32) { //+
        return keccak256(bytes(isbn)); //+
    } //+
}

contract LendingLibrary is Shelves {
    function borrow(string calldata isbn) external {
        _swap(isbn, address(0), msg.sender);
    }

    function giveBack(string calldata isbn) external {
        _swap(isbn, msg.sender, address(0));
    }
}
