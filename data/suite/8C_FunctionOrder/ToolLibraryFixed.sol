// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

contract ToolLibrary {
    uint256 public immutable tools;
    mapping(uint256 => address) private borrowers;

    event HolderChanged(uint256 indexed tool, address indexed holder);

    constructor(uint256 count) {
        require(count > 0, "No tools");
        tools = count;
    }

    function borrow(uint256 tool) external {
        require(isAvailable(tool), "Not available");
        setHolder(tool, msg.sender);
    }

    function giveBack(uint256 tool) external {
        require(borrowers[tool] == msg.sender, "Not the borrower");
        setHolder(tool, address(0));
    }

    function isAvailable(uint256 tool) public view returns (bool) {
        return tool < tools && borrowers[tool] == address(0);
    }

    function setHolder(uint256 tool, address holder) private {
        borrowers[tool] = holder;
        emit HolderChanged(tool, holder);
    }
}
