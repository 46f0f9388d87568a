// `initialize` can replace the terms.
pragma solidity 0.8.30;

abstract contract Owned {
    address owner = msg.sender;
    error NotOwner();
    modifier onlyOwner() { if (msg.sender != owner) revert NotOwner(); _; }
}

contract Sale is Owned {
    struct Terms { uint price; uint end; }
    Terms terms;
    bool initialized;
    function initialize(Terms calldata t) external onlyOwner { terms = t; initialized = true; } //~ medium
    function buy() external payable { require(initialized && msg.value == terms.price); }
}
