// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

contract Scholarship {
    address public immutable trustee = msg.sender;
    mapping(address => uint256) public awards;

    event Awarded(address indexed student, uint256 amount);
    event Drawn(address indexed student, uint256 amount);

    function award(address student) external payable {
        require(msg.sender == trustee, "Not the trustee");
        require(student != address(0), "No student");
        awards[student] += msg.value;
        emit Awarded(student, msg.value);
    }

    function draw() external {
        uint256 amount = awards[msg.sender];
        require(amount > 0, "No award");
        awards[msg.sender] = 0;
        emit Drawn(msg.sender, amount);
        payable(msg.sender).transfer(amount);
    }
}
