// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

contract SeedCatalogue {
    uint256 private constant SHELF_LIMIT = 5000;
    address public immutable grower = msg.sender;
    mapping(bytes32 => uint256) public packets;

    event Restocked(bytes32 indexed key, uint256 total);

    error NotGrower();
    error ShelfFull();

    function restock(bytes calldata variety, uint256 added) external {
        if (msg.sender != grower) revert NotGrower();
        bytes32 key = keccak256(variety);
        uint256 total = packets[key] + added;
        if (total > SHELF_LIMIT) revert ShelfFull();
        packets[key] = total;
        emit Restocked(key, total);
    }
}
