// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

contract FerryTickets {
    uint256 public constant FARE = 0.02 ether;
    address public immutable operator = msg.sender;
    mapping(address => uint256) public tickets;

    event Issued(address indexed rider, uint256 paid);

    function buy() external payable {
        tickets[msg.sender] += 1;
        bool free = tickets[msg.sender] % 7 == 0;
        require(msg.value == (free ? 0 : FARE), "Wrong fare");
        emit Issued(msg.sender, msg.value);
    }

    function collect() external {
        require(msg.sender == operator, "Not the operator");
        (bool ok, ) = operator.call{value: address(this).balance}("");
        require(ok, "Payment failed");
    }
}
