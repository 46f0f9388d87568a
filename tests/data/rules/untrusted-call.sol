pragma solidity 0.8.30;

interface Feed {
    function owed(address who) external view returns (uint);
}

contract Router {
    address owner = msg.sender;
    mapping(address => bool) listed;

    function list(address target) external {
        require(msg.sender == owner);
        listed[target] = true;
    }

    function batch(address[] calldata targets, bytes[] calldata jobs) external {
        for (uint i; i < targets.length; i++) {
            (bool ok,) = targets[i].call(jobs[i]); //~ high
            require(ok);
        }
    }

    function collect(Feed feed) external {
        uint n = feed.owed(msg.sender); //~ medium
        payable(msg.sender).transfer(n);
    }

    // Only listed targets are called.
    function route(address target, bytes calldata job) external {
        require(listed[target]);
        (bool ok,) = target.call(job);
        require(ok);
    }

    // Only the owner picks the feed.
    function settle(Feed feed) external {
        require(msg.sender == owner);
        payable(msg.sender).transfer(feed.owed(msg.sender));
    }
}
