pragma solidity 0.8.30;

contract Safe {
    address owner = msg.sender;
    uint private spare; //~ low

    // Its getter uses it.
    uint public limit;

    modifier onlyOwner() { //~ low
        require(msg.sender == owner);
        _;
    }

    function set(uint n) external {
        limit = twice(n);
    }

    // It is called above.
    function twice(uint n) private pure returns (uint) {
        return 2 * n;
    }
}
