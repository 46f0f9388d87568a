pragma solidity 0.8.30;

contract Queue {
    uint[] jobs;
    uint count;
    uint cursor;
    uint public sum;
    mapping(uint => uint) sizes;
    uint[8] slots;

    function add(uint n) external {
        jobs.push(n);
        sizes[count++] = n;
    }

    function drain() external {
        while (jobs.length > 0) { //~ medium
            jobs.pop();
        }
    }

    function tally() external {
        for (uint i; i < count; i++) { //~ medium
            sum += sizes[i];
        }
    }

    // The array has a fixed size.
    function wipe() external {
        for (uint i; i < slots.length; i++) slots[i] = 0;
    }

    // The caller picks the size of the batch.
    function step(uint most) external {
        for (uint i; i < most && cursor < jobs.length; i++) sum += jobs[cursor++];
    }
}

// Set-up clears the list before anyone relies on it.
contract Fresh {
    address[] members;
    bool ready;
    function setUp() external { require(!ready); ready = true; delete members; }
    function join() external { members.push(msg.sender); }
}
