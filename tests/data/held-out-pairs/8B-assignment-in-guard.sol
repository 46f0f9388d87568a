// The recall check assigns where it should compare; the fix compares.
pragma solidity 0.8.39;

abstract contract Batches {
    struct Batch { address holder; bool recalled; }
    mapping(uint256 => Batch) public batches;

    modifier sellable(uint256 id) {
        Batch storage b = batches[id];
        if (b.recalled = true) revert("recalled"); //-
        if (b.recalled == true) revert("recalled"); //+
        _;
    }
}

contract FoodTrace is Batches {
    address public immutable plant = msg.sender;

    function update(uint256 id, address holder, bool recalled) external {
        require(msg.sender == plant, "not plant");
        batches[id] = Batch(holder, recalled);
    }

    function ship(uint256 id, address to) external sellable(id) {
        require(batches[id].holder == msg.sender, "not holder");
        batches[id].holder = to;
    }
}
