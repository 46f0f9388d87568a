// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

contract HolidaySavings {
    uint256 public constant TERM = 90 days;

    mapping(address => uint256) public saved;
    mapping(address => uint256) public maturity;

    event Saved(address indexed saver, uint256 amount);
    event Withdrawn(address indexed saver, uint256 amount);

    function save() external payable {
        saved[msg.sender] += msg.value;
        maturity[msg.sender] = block.number + TERM / 15;
        emit Saved(msg.sender, msg.value);
    }

    function withdraw() external {
        require(block.number >= maturity[msg.sender], "Term not over");
        uint256 amount = saved[msg.sender];
        saved[msg.sender] = 0;
        emit Withdrawn(msg.sender, amount);
        (bool ok, ) = msg.sender.call{value: amount}("");
        require(ok, "Payment failed");
    }
}
