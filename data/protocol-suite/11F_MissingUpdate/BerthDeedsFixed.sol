// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

contract BerthDeeds {
    address public immutable registrar = msg.sender;
    uint256 public count;
    mapping(uint256 => address) public holder;
    mapping(uint256 => address) public agent;
    mapping(uint256 => uint256) public asking;
    mapping(address => uint256) public proceeds;

    function issue(address to) external {
        require(msg.sender == registrar && to != address(0), "Not allowed");
        holder[++count] = to;
    }

    function appoint(uint256 id, address who) external {
        require(msg.sender == holder[id], "Not the holder");
        agent[id] = who;
    }

    function list(uint256 id, uint256 price) external {
        require(msg.sender == holder[id], "Not the holder");
        asking[id] = price;
    }

    function assign(uint256 id, address to) external {
        require(msg.sender == holder[id] || msg.sender == agent[id], "Not allowed");
        require(to != address(0), "No receiver");
        delete agent[id];
        delete asking[id];
        holder[id] = to;
    }

    function buy(uint256 id) external payable {
        require(msg.value > 0 && msg.value == asking[id], "Wrong price");
        proceeds[holder[id]] += msg.value;
        delete agent[id];
        delete asking[id];
        holder[id] = msg.sender;
    }

    function collect() external {
        uint256 amount = proceeds[msg.sender];
        proceeds[msg.sender] = 0;
        (bool ok, ) = msg.sender.call{value: amount}("");
        require(ok, "Payment failed");
    }
}
