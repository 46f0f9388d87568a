pragma solidity 0.8.30;

library Math {
    function mulDiv(uint a, uint b, uint c) internal pure returns (uint) { return a * b / c; }
    function mulDivUp(uint a, uint b, uint c) internal pure returns (uint) { return (a * b + c - 1) / c; }
}

library Address {
    function sendValue(address to, uint n) internal {
        (bool ok,) = to.call{value: n}("");
        require(ok);
    }
}

abstract contract Shares {
    uint public totalSupply;
    mapping(address => uint) public balanceOf;
    function _mint(address to, uint n) internal { totalSupply += n; balanceOf[to] += n; }
    function _burn(address from, uint n) internal { balanceOf[from] -= n; totalSupply -= n; }
}

interface ICallee { function onCall(uint n) external; }

contract Rebase {
    struct Totals { uint elastic; uint base; }
    Totals t;
    mapping(address => uint) parts;
    function join() external payable {
        uint n = Math.mulDiv(msg.value, t.base, t.elastic);
        t.elastic += msg.value;
        ICallee(msg.sender).onCall(n); //~ medium
        t.base += n;
        parts[msg.sender] += n;
    }
    function price() external view returns (uint) { return Math.mulDiv(1e18, t.elastic, t.base); }
}

contract OpenExit is Shares {
    uint pooled;
    function rate() external view returns (uint) { return pooled * 1e18 / totalSupply; }
    function exit(uint n) external {
        uint out = n * pooled / totalSupply;
        pooled -= out;
        (bool ok,) = msg.sender.call{value: out}(""); //~ medium
        require(ok);
        _burn(msg.sender, n);
    }
}

// Both sides change before the call.
contract Settled is Shares {
    uint pooled;
    function rate() external view returns (uint) { return pooled * 1e18 / totalSupply; }
    function exit(uint n) external { uint out = n * pooled / totalSupply; _burn(msg.sender, n); pooled -= out; Address.sendValue(msg.sender, out); }
}

// The view refuses to answer during an exit.
contract GuardedView is Shares {
    uint pooled;
    bool busy;
    function rate() external view returns (uint) { require(!busy); return pooled * 1e18 / totalSupply; }
    function exit(uint n) external {
        require(!busy);
        busy = true;
        uint out = n * pooled / totalSupply;
        _burn(msg.sender, n);
        Address.sendValue(msg.sender, out);
        pooled -= out;
        busy = false;
    }
}
