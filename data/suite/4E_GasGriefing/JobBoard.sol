// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

contract JobBoard {
    struct Job {
        address target;
        bool done;
        bytes data;
    }

    address public immutable planner = msg.sender;
    Job[] public jobs;

    event Posted(uint256 indexed id, address indexed target);
    event Ran(uint256 indexed id, address indexed relayer, bool ok);

    function post(address target, bytes calldata data) external {
        require(msg.sender == planner, "Not the planner");
        require(target.code.length > 0, "Not a contract");
        jobs.push(Job(target, false, data));
        emit Posted(jobs.length - 1, target);
    }

    function run(uint256 id) external {
        require(id < jobs.length, "No such job");
        Job storage job = jobs[id];
        require(!job.done, "Already done");
        job.done = true;
        (bool ok, ) = job.target.call(job.data);
        emit Ran(id, msg.sender, ok);
    }
}
