pragma solidity 0.8.30;

interface Worker {
    function work(uint id) external;
}

contract Relay {
    Worker immutable worker;
    mapping(uint => bool) done;
    mapping(uint => bytes) queued;
    event Result(bool ok);

    constructor(Worker chosen) {
        worker = chosen;
    }

    function queue(uint id, bytes calldata job) external {
        queued[id] = job;
    }

    function run(uint id) external {
        require(!done[id]);
        done[id] = true;
        (bool ok,) = address(worker).call(queued[id]); //~ medium
        emit Result(ok);
    }

    function attempt(uint id) external {
        require(!done[id]);
        done[id] = true;
        try worker.work(id) { //~ low
            emit Result(true);
        } catch {
            emit Result(false);
        }
    }

    // A failure undoes the mark.
    function runOrRevert(uint id) external {
        require(!done[id]);
        done[id] = true;
        (bool ok,) = address(worker).call(queued[id]);
        require(ok);
    }

    // Enough gas must be left.
    function runFunded(uint id) external {
        require(!done[id]);
        done[id] = true;
        require(gasleft() > 500000);
        (bool ok,) = address(worker).call(queued[id]);
        emit Result(ok);
    }
}
