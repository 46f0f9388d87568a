pragma solidity 0.4.26;

contract Piggy {
    address owner;

    function piggy() public { //~ high
        owner = msg.sender;
    }
}

contract Kitty {
    address owner;

    function Constructor() public { //~ high
        owner = msg.sender;
    }
}

contract Purse {
    address owner;

    // The name matches, so it is the constructor.
    function Purse() public {
        owner = msg.sender;
    }
}

contract Chest {
    address owner;

    // It can run only once.
    function init() public {
        require(owner == address(0));
        owner = msg.sender;
    }
}
