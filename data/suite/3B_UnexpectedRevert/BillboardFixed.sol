// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

contract Billboard {
    address public tenant = msg.sender;
    uint256 public price;
    string public slogan;
    mapping(address => uint256) public proceeds;

    event TakenOver(address indexed tenant, uint256 price);

    function takeOver(string calldata text) external payable {
        require(msg.value > price, "Offer too low");
        require(bytes(text).length <= 80, "Slogan too long");
        address previous = tenant;
        tenant = msg.sender;
        price = msg.value;
        slogan = text;
        emit TakenOver(msg.sender, msg.value);
        proceeds[previous] += msg.value;
    }

    function withdraw() external {
        uint256 amount = proceeds[msg.sender];
        proceeds[msg.sender] = 0;
        (bool ok, ) = msg.sender.call{value: amount}("");
        require(ok, "Payment failed");
    }
}
