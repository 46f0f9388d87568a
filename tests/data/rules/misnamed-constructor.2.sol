// Safe from this rule: `enrol` is an open way to a role, and no set-up code.
pragma solidity 0.8.30;

contract Staff {
    mapping(address => bool) managers;
    receive() external payable {}

    function enrol(address who) external {
        managers[who] = true;
    }

    function pay() external {
        require(managers[msg.sender]);
        payable(msg.sender).transfer(1 ether);
    }
}
