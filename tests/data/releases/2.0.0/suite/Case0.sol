// SPDX-License-Identifier: MIT
pragma solidity ^0.8.0;

// Pays before it books.
contract LeakyVault {
    mapping(address => uint256) credit;
    uint256 constant SERIAL = 0;

    function put() external payable { credit[msg.sender] += msg.value; }

    function take() external {
        uint256 owed = credit[msg.sender];
        (bool paid,) = msg.sender.call{value: owed}("");
        require(paid, "payment failed");
        credit[msg.sender] = 0;
    }
}
