// Loops that catch up with the clock, and lists that last for one call.
pragma solidity 0.8.30;

contract FromZero {
    uint day;
    uint rate = 1e18;
    function update() external {
        while (day < block.timestamp / 1 days) { //~ medium
            rate = rate * 99 / 100;
            day += 1;
        }
    }
}

contract FromDeployment {
    uint day = block.timestamp / 1 days;
    uint rate = 1e18;
    function update() external {
        while (day < block.timestamp / 1 days) { rate = rate * 99 / 100; day += 1; }
    }
}

contract Scratch {
    address[] batch;
    mapping(address => uint) seen;
    function run(address[] calldata accounts) external {
        for (uint i; i < accounts.length; i++) batch.push(accounts[i]);
        for (uint i; i < batch.length; i++) seen[batch[i]] = block.timestamp; //~ low
        delete batch;
    }
}
