// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

contract ArbiterPanel {
    address public immutable clerk = msg.sender;
    address[5] public panel;
    address[] public claimants;
    mapping(uint256 => address) public arbiterOf;

    event Filed(uint256 indexed id, address indexed claimant);
    event Assigned(uint256 indexed id, address indexed arbiter);

    constructor(address[5] memory members) {
        for (uint256 i = 0; i < 5; ++i) {
            require(members[i] != address(0), "Empty seat");
            panel[i] = members[i];
        }
    }

    function file() external {
        claimants.push(msg.sender);
        emit Filed(claimants.length - 1, msg.sender);
    }

    function assign(uint256 id) external {
        require(id < claimants.length, "No such case");
        require(msg.sender == clerk || msg.sender == claimants[id], "Not allowed");
        require(arbiterOf[id] == address(0), "Already assigned");
        uint256 draw = uint256(blockhash(block.number - 1));
        arbiterOf[id] = panel[draw % 5];
        emit Assigned(id, arbiterOf[id]);
    }
}
