// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

contract GardenPlots {
    uint256 public constant PLOTS = 120;
    uint256 public allotted;
    mapping(uint256 => address) public holderOf;

    event Assigned(uint256 indexed plot, address indexed holder);

    function take() external {
        require(allotted < PLOTS, "No plots left");
        uint256 plot = allotted++;
        holderOf[plot] = msg.sender;
        emit Assigned(plot, msg.sender);
    }

    function passOn(uint256 plot, address successor) external {
        require(holderOf[plot] == msg.sender, "Not the holder");
        holderOf[plot] = successor;
        emit Assigned(plot, successor);
    }
}
