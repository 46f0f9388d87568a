// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

contract CourseCredits {
    address public immutable registrar = msg.sender;
    mapping(address => uint256) private credits;

    event Awarded(address indexed student, uint256 amount);

    function passExam(address student, bool withHonours) external {
        require(msg.sender == registrar, "Not the registrar");
        award(student, withHonours ? 15 : 10);
    }

    function canGraduate(address student) external view returns (bool) {
        return credits[student] >= 180;
    }

    function award(address student, uint256 amount) public {
        require(student != address(0), "No student");
        credits[student] += amount;
        emit Awarded(student, amount);
    }
}
