// SPDX-License-Identifier: MIT
pragma solidity ^0.8.17;

contract FirmwareLog {
    address public immutable vendor = msg.sender;
    bytes32[] private images;

    event Released(uint256 indexed build, bytes32 image);

    function release(bytes32 image) external {
        require(msg.sender == vendor, "Not the vendor");
        require(image != bytes32(0), "No image");
        images.push(image);
        emit Released(images.length - 1, image);
    }

    function latest() external view returns (bytes32) {
        require(images.length > 0, "No release yet");
        return images[images.length - 1];
    }
}
