// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

contract ProfileBook {
    mapping(address => string) public nicknames;
    mapping(address => string) public websites;

    event Updated(address indexed account);

    function setNickname(string calldata nickname) external {
        nicknames[msg.sender] = nickname;
        emit Updated(msg.sender);
    }

    function setWebsite(string calldata website) external {
        websites[msg.sender] = website;
        emit Updated(msg.sender);
    }

    function batch(bytes[] calldata steps) external {
        require(steps.length <= 8, "Too many steps");
        for (uint256 i = 0; i < steps.length; ++i) {
            (bool ok, ) = address(this).delegatecall(steps[i]);
            require(ok, "Step failed");
        }
    }
}
