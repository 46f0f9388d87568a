pragma solidity 0.5.17;

contract Lists {
    address owner = msg.sender;
    uint[] sized;
    uint[] shrunk;
    uint[] guarded;
    uint[] popped;

    function resize(uint n) external {
        sized.length = n; //~ high
    }

    function shrink() external {
        shrunk.length -= 1; //~ high
    }

    // The length cannot wrap.
    function shrinkGuarded() external {
        require(guarded.length > 0);
        guarded.length--;
    }

    // pop reverts on an empty array.
    function pop() external {
        popped.pop();
    }

    function set(uint i, uint n) external {
        sized[i] = n;
        shrunk[i] = n;
        guarded[i] = n;
        popped[i] = n;
    }
}
