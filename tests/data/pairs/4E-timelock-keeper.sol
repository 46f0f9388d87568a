// Any keeper can burn a queued job with too little gas; the fix reverts when the call fails.
pragma solidity 0.6.12;

library Exec {
    function run(address target, bytes memory data) internal returns (bool ok) {
        (ok, ) = target.call(data);
    }
}

contract Timelock {
    struct Job { address target; bytes data; uint256 eta; bool done; }
    Job[] public jobs;
    address public immutable governor = msg.sender;
    event Ran(uint256 indexed id, bool ok);

    function queue(address target, bytes calldata data) external {
        require(msg.sender == governor, "governor");
        jobs.push(Job(target, data, block.timestamp + 2 days, false));
    }

    function execute(uint256 id) external {
        Job storage j = jobs[id];
        require(!j.done && block.timestamp >= j.eta, "not ready");
        j.done = true;
        bool ok = Exec.run(j.target, j.data);
        require(ok, "job failed"); //+
        emit Ran(id, ok);
    }
}
