// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

contract Billboard {
    address public tenant = msg.sender;
    uint256 public price;
    string public slogan;

    event TakenOver(address indexed tenant, uint256 price);

    function takeOver(string calldata text) external payable {
        require(msg.value > price, "Offer too low");
        require(bytes(text).length <= 80, "Slogan too long");
        address previous = tenant;
        tenant = msg.sender;
        price = msg.value;
        slogan = text;
        emit TakenOver(msg.sender, msg.value);
        (bool ok, ) = previous.call{value: msg.value}("");
        require(ok, "Payment failed");
    }
}
