pragma solidity 0.8.30;

// A nested call may run set-up code again, and no later transaction may.
contract SetUpInSteps {
    bool private done;
    bool private doing;
    address private admin;
    uint private fee;
    modifier once() {
        require(doing || !done);
        bool isFirst = !doing;
        if (isFirst) { doing = true; done = true; }
        _;
        if (isFirst) doing = false;
    }
    function setUp(uint first) external once { admin = msg.sender; fee = first; }
    function sweep() external { require(msg.sender == admin); payable(admin).transfer(fee); }
}

contract FlagNeverSet {
    bool private done;
    address private admin;
    function setUp() external { require(!done); admin = msg.sender; } //~ misnamed-constructor
    function setAdmin(address next) external { require(msg.sender == admin); admin = next; }
}

// One field of a struct in memory says nothing of another.
contract Fields {
    struct Job { address code; uint size; }
    address private immutable code = address(this);
    function fixedCode(uint size) external {
        Job memory job;
        job.code = code;
        job.size = size;
        (bool ok,) = job.code.delegatecall(abi.encode(job.size));
        require(ok);
    }
    function givenCode(address given) external {
        Job memory job;
        job.code = given;
        (bool ok,) = job.code.delegatecall(""); //~ controlled-delegatecall
        require(ok);
    }
}
