// A getter copies a whole record with its strings and history to read one field; the fix reads through a pointer.
pragma solidity 0.8.39;

contract Herd {
    struct Animal { address keeper; string breed; string notes; uint256[] weighings; }
    mapping(uint256 => Animal) internal animals;

    function _keeper(uint256 tag) internal view returns (address) {
        Animal memory a = animals[tag]; //-
        Animal storage a = animals[tag]; //+
        return a.keeper;
    }
}

contract LivestockBook is Herd {
    function enter(uint256 tag, string calldata breed, string calldata notes) external {
        require(_keeper(tag) == address(0), "known tag");
        animals[tag] = Animal(msg.sender, breed, notes, new uint256[](0));
    }

    function weigh(uint256 tag, uint256 kg) external {
        require(_keeper(tag) == msg.sender, "not keeper");
        animals[tag].weighings.push(kg);
    }
}
