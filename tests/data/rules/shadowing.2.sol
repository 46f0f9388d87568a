pragma solidity 0.8.30;

contract Owned {
    address internal owner;
}

// This compiler refuses it, so it is not what is deployed.
contract Store is Owned {
    address internal owner; //~ low
}
