// The forwarder uses the deprecated dotted value option; the fix uses call options and keeps a field that is named value.
pragma solidity 0.6.12;

interface IPool {
    function supply(address onBehalf) external payable;
}

contract RoundUpSaver {
    struct Sweep { uint256 value; address saver; }
    IPool public immutable pool;
    Sweep public last;

    constructor(IPool p) public {
        pool = p;
    }

    function save() external payable {
        require(msg.value > 0, "nothing to save");
        last = Sweep(msg.value, msg.sender);
        _supply(last);
    }

    function _supply(Sweep memory s) private {
        pool.supply.value(s.value)(s.saver); //-
        pool.supply{value: s.value}(s.saver); //+
    }
}
