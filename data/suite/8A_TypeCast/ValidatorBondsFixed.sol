// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

contract ValidatorBonds {
    struct Bond {
        bytes32 nodeKey;
        uint256 amount;
    }

    mapping(address => Bond) public bonds;

    event Posted(address indexed validator, uint256 amount);
    event Retired(address indexed validator, uint256 amount);

    function post(bytes32 nodeKey) external payable {
        require(bonds[msg.sender].amount == 0, "Already bonded");
        require(msg.value >= 1 ether, "Bond too small");
        bonds[msg.sender] = Bond(nodeKey, msg.value);
        emit Posted(msg.sender, msg.value);
    }

    function retire() external {
        uint256 amount = bonds[msg.sender].amount;
        delete bonds[msg.sender];
        emit Retired(msg.sender, amount);
        (bool ok, ) = msg.sender.call{value: amount}("");
        require(ok, "Payment failed");
    }
}
