pragma solidity 0.8.30;

contract Roles {
    address owner;
    address payable treasury;
    address keeper;

    constructor(address first) {
        owner = first; //~ low
    }

    function setTreasury(address payable next) external {
        require(msg.sender == owner);
        treasury = next; //~ low
    }

    // Zero is refused.
    function setKeeper(address next) external {
        require(msg.sender == owner);
        if (next == address(0)) revert();
        keeper = next;
    }

    // The sender is never zero.
    function takeKeeping() external {
        require(msg.sender == owner);
        keeper = msg.sender;
    }

    function sweep() external {
        require(msg.sender == keeper);
        treasury.transfer(address(this).balance);
    }
}
