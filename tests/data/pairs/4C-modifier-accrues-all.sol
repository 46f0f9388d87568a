// A modifier updates every staker on each stake; the fix updates only the caller from an index.
pragma solidity 0.8.39;

abstract contract Points {
    struct Account { uint256 stake; uint256 points; uint256 last; }
    mapping(address => Account) public accounts;
    address[] public stakers;

    modifier accrue() {
        uint256 n = stakers.length; //-
        for (uint256 i; i < n; ++i) _accrue(accounts[stakers[i]]); //-
        _accrue(accounts[msg.sender]);
        _;
    }

    function _accrue(Account storage a) private {
        a.points += a.stake * (block.timestamp - a.last);
        a.last = block.timestamp;
    }
}

contract PointsFarm is Points {
    function stake() external payable accrue {
        if (accounts[msg.sender].stake == 0) stakers.push(msg.sender);
        accounts[msg.sender].stake += msg.value;
    }

    function unstake(uint256 amount) external accrue {
        accounts[msg.sender].stake -= amount;
        (bool ok, ) = msg.sender.call{value: amount}("");
        require(ok, "unstake");
    }
}
