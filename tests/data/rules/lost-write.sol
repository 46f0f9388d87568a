pragma solidity 0.8.30;

contract Tasks {
    struct Task {
        bool done;
        uint tries;
    }

    Task[] tasks;

    function finish(uint i) external {
        Task memory task = tasks[i];
        task.done = true; //~ high
    }

    function fail() external {
        for (uint i; i < tasks.length; i++) {
            Task memory task = tasks[i];
            task.tries += 1; //~ high
        }
    }

    // The copy is written back.
    function retry(uint i) external {
        Task memory task = tasks[i];
        task.tries++;
        tasks[i] = task;
    }

    // The variable points at storage.
    function reopen(uint i) external {
        Task storage task = tasks[i];
        task.done = false;
    }
}
