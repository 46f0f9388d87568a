// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

contract BikeHire {
    uint256 public constant BOND = 0.1 ether;
    mapping(address => bool) public members;

    event Joined(address indexed rider);
    event Left(address indexed rider);

    function join() external payable {
        require(!members[msg.sender], "Already a member");
        require(msg.value == BOND, "Wrong bond");
        members[msg.sender] = true;
        emit Joined(msg.sender);
    }

    function quit() external {
        require(members[msg.sender], "Not a member");
        members[msg.sender] = false;
        emit Left(msg.sender);
        msg.sender.call{value: BOND}("");
    }
}
