// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

contract DragonNursery {
    struct Egg {
        address keeper;
        uint256 rarity;
    }

    Egg[] public eggs;
    mapping(address => bool) public adopted;

    event Laid(uint256 indexed id, address indexed keeper);
    event Hatched(uint256 indexed id, uint256 rarity);

    function adopt() external {
        require(!adopted[msg.sender], "One egg each");
        adopted[msg.sender] = true;
        eggs.push(Egg(msg.sender, 0));
        emit Laid(eggs.length - 1, msg.sender);
    }

    function hatch(uint256 id) external {
        require(id < eggs.length, "No such egg");
        Egg storage egg = eggs[id];
        require(msg.sender == egg.keeper, "Not allowed");
        require(egg.rarity == 0, "Already hatched");
        uint256 seed = uint256(keccak256(abi.encode(block.prevrandao, id)));
        egg.rarity = (seed % 100) + 1;
        emit Hatched(id, egg.rarity);
    }
}
