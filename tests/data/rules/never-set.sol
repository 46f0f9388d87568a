pragma solidity 0.8.30;

interface Feed {
    function price() external view returns (uint);
}

contract Shop {
    Feed feed; //~ medium
    address payable treasury; //~ medium

    // The constructor sets it.
    address owner;

    // A function sets it.
    uint discount;

    constructor() {
        owner = msg.sender;
    }

    function setDiscount(uint n) external {
        require(msg.sender == owner);
        discount = n;
    }

    function buy() external payable {
        require(msg.value + discount >= feed.price());
        treasury.transfer(msg.value);
    }
}
