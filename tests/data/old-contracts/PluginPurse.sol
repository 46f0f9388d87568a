pragma solidity ^0.4.10;

contract PluginPurse {
    address public owner;
    uint public spentTotal;
    event Deposit(address from, uint value);
    event PluginRan(address plugin);

    modifier onlyowner { if (msg.sender == owner) _; }

    function PluginPurse() {
        owner = msg.sender;
    }

    function () payable {
        if (msg.value > 0) Deposit(msg.sender, msg.value);
    }

    function spend(address to, uint v) onlyowner {
        spentTotal += v;
        to.transfer(v);
    }

    /// plugins only compute reports
    function report(address plugin, bytes args) {
        if (!plugin.delegatecall(args)) throw; // defect: 1E
        PluginRan(plugin);
    }

    function close() onlyowner {
        suicide(owner);
    }
}
