// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

contract DragonNursery {
    struct Egg {
        address keeper;
        uint256 rarity;
    }

    address public immutable oracle;
    Egg[] public eggs;
    mapping(address => bool) public adopted;

    event Laid(uint256 indexed id, address indexed keeper);
    event Hatched(uint256 indexed id, uint256 rarity);

    constructor(address oracle_) {
        require(oracle_ != address(0), "No oracle");
        oracle = oracle_;
    }

    function adopt() external {
        require(!adopted[msg.sender], "One egg each");
        adopted[msg.sender] = true;
        eggs.push(Egg(msg.sender, 0));
        emit Laid(eggs.length - 1, msg.sender);
    }

    function hatch(uint256 id, uint256 seed) external {
        require(id < eggs.length, "No such egg");
        Egg storage egg = eggs[id];
        require(msg.sender == oracle, "Not allowed");
        require(egg.rarity == 0, "Already hatched");
        egg.rarity = (seed % 100) + 1;
        emit Hatched(id, egg.rarity);
    }
}
