// Rarity is rolled from the caller and a stored counter, which anyone can precompute; the fix assigns it by a public serial rule.
pragma solidity ^0.8.8;

abstract contract Salted {
    uint256 private counter;
    function _next() internal returns (uint256) {
        return uint256(keccak256(abi.encodePacked(msg.sender, counter++)));
    }
}

contract LootBox is Salted {
    struct Item { address owner; bool legendary; }
    mapping(uint256 => Item) public items;
    address payable public immutable studio = payable(msg.sender);
    uint256 public minted;
    function openBox() external payable returns (uint256 id) {
        require(msg.value >= 0.02 ether, "underpaid");
        id = ++minted; //-
        bool legendary = _next() % 100 == 0; //-
        id = _next(); //+
        bool legendary = ++minted <= 10; //+
        items[id] = Item(msg.sender, legendary);
        studio.transfer(msg.value);
    }
}
