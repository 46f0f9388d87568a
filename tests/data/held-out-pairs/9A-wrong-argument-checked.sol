// The modifier checks the old heir and not the new one; the fix passes it the argument.
pragma solidity 0.8.39;

abstract contract Checks {
    modifier real(address who) {
        require(who != address(0), "zero address");
        _;
    }
}

contract Testament is Checks {
    address public immutable testator = msg.sender;
    address public heir = msg.sender;

    receive() external payable {}

    function name(address next) external real(heir) { //-
    function name(address next) external real(next) { //+
        require(msg.sender == testator, "not testator");
        heir = next;
    }

    function bequeath() external {
        require(msg.sender == testator, "not testator");
        payable(heir).transfer(address(this).balance);
    }
}
