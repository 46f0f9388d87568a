pragma solidity 0.8.30;

interface Hook {
    function run() external;
}

contract Caller {
    uint constant BUDGET = 50000;

    function notify(Hook hook) external {
        hook.run{gas: BUDGET}(); //~ low
    }

    function probe(address target) external view returns (bool ok) {
        (ok,) = target.staticcall{gas: 10000}(""); //~ low
    }

    // The caller sets the amount.
    function notifyWith(Hook hook, uint budget) external {
        hook.run{gas: budget}();
    }

    // The amount follows what is left.
    function notifyAll(Hook hook) external {
        hook.run{gas: gasleft() - 5000}();
    }
}
