pragma solidity 0.5.17;

contract Owned {
    address owner;
    uint public fee;
}

contract Store is Owned {
    address owner; //~ medium

    // A field is reached only through its struct.
    struct Item {
        uint fee;
    }

    function quote() external pure returns (uint fee) { //~ low
        return fee;
    }

    // The name differs from the variable's.
    function setFee(uint newFee) external {
        require(msg.sender == owner);
        fee = newFee;
    }
}
