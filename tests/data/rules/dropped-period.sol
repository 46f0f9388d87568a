pragma solidity 0.8.30;

abstract contract Shares {
    uint public totalSupply;
    mapping(address => uint) public balanceOf;
    function _mint(address to, uint n) internal { totalSupply += n; balanceOf[to] += n; }
    function _burn(address from, uint n) internal { balanceOf[from] -= n; totalSupply -= n; }
}

contract DailyStake is Shares {
    struct Stake { uint amount; uint64 at; }
    mapping(address => Stake) stakes;
    function pending(Stake storage s) private view returns (uint) { return (block.timestamp - s.at) / 1 days * s.amount; } //~ medium
    function claim(address who) external {
        _mint(who, pending(stakes[who]));
        stakes[who].at = uint64(block.timestamp);
    }
}

contract Decay {
    uint last;
    uint baseRate;
    function minutesPassed() private view returns (uint) { return (block.timestamp - last) / 60; } //~ medium
    function touch() private { last = block.timestamp; }
    function decay() external { baseRate >>= minutesPassed(); touch(); }
}

// The rest of the period is kept.
contract Remainder {
    uint last;
    uint owed;
    function accrue() external { uint d = block.timestamp - last; owed += d / 1 days * 5; last = block.timestamp - d % 1 days; }
}

// Every second counts.
contract ProRata {
    uint last;
    uint owed;
    function accrue() external { owed += (block.timestamp - last) * 5e18 / 365 days; last = block.timestamp; }
}
