pragma solidity 0.8.30;

interface IFeed {
    function latestRoundData() external view returns (uint80, int, uint, uint, uint80);
    function latestAnswer() external view returns (int);
}

interface IERC4626 {
    function balanceOf(address who) external view returns (uint);
    function convertToAssets(uint shares) external view returns (uint);
    function deposit(uint assets, address receiver) external returns (uint);
    function withdraw(uint assets, address receiver, address owner) external returns (uint);
    function redeem(uint shares, address receiver, address owner) external returns (uint);
}

contract Quotes {
    function quote(IFeed f) external view returns (int) { //~ low
        try f.latestAnswer() returns (int a) { return a; } catch { f.latestRoundData(); }
    }
}

library Sets {
    struct Set { address[] all; mapping(address => bool) has; }
    function add(Set storage s, address a) internal returns (bool) { //~ low
        if (s.has[a]) return false;
        s.has[a] = true;
        s.all.push(a);
    }
}

contract Withdrawals {
    IERC4626 vault;
    function free(uint n, uint idle) external returns (uint) { //~ low
        if (idle >= n) return n;
        vault.withdraw(n - idle, address(this), address(this));
    }
}

// The last path reverts.
contract Tiers {
    error Unknown();
    function fail() private pure { revert Unknown(); }
    function fee(uint tier) external pure returns (uint) { if (tier == 0) return 5; fail(); }
}

// The named result is set on the other path.
contract Named {
    function fee(uint n) external pure returns (uint out) { if (n < 100) return 1; out = n / 100; }
}
