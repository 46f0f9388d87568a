// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

contract WeddingGuestbook {
    string public constant TITLE = "Ana and Tom";
    mapping(address => string) public wishes;

    event Signed(address indexed guest);

    function sign(string calldata wish) external {
        require(bytes(wish).length > 0, "Empty wish");
        require(bytes(wish).length <= 280, "Wish too long");
        wishes[msg.sender] = wish;
        emit Signed(msg.sender);
    }
}
