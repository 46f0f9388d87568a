pragma solidity 0.8.30;

abstract contract Shares {
    uint public totalSupply;
    mapping(address => uint) public balanceOf;
    function _mint(address to, uint n) internal { totalSupply += n; balanceOf[to] += n; }
    function _burn(address from, uint n) internal { balanceOf[from] -= n; totalSupply -= n; }
}

interface IFeed {
    function latestRoundData() external view returns (uint80, int, uint, uint, uint80);
    function latestAnswer() external view returns (int);
}

contract SignOnly {
    struct Config { IFeed feed; uint scale; }
    mapping(address => Config) configs;
    error BadPrice();
    function price(address t) external view returns (uint) {
        (uint80 id, int a,,, uint80 answered) = configs[t].feed.latestRoundData(); //~ medium
        if (a <= 0 || answered < id) revert BadPrice();
        return uint(a) * configs[t].scale;
    }
}

contract Legacy is Shares {
    IFeed feed;
    function mint() external payable { _mint(msg.sender, msg.value * uint(feed.latestAnswer()) / 1e8); } //~ medium
}

contract Tried {
    IFeed feed;
    function price() external view returns (uint) {
        try feed.latestRoundData() returns (uint80, int a, uint, uint at, uint80) { //~ medium
            require(a > 0 && at != 0);
            return uint(a);
        } catch { revert(); }
    }
}

// A helper checks the sign and the age.
contract Validated {
    struct Round { int answer; uint at; }
    IFeed feed;
    function check(Round memory r) private view { if (r.answer <= 0 || r.at + 1 hours < block.timestamp) revert(); }
    function price() external view returns (uint) { Round memory r; (, r.answer,, r.at,) = feed.latestRoundData(); check(r); return uint(r.answer); }
}

// An uptime feed has no heartbeat, and zero means that the sequencer is up.
contract Uptime {
    IFeed feed;
    function check() external view { (, int a, uint since,,) = feed.latestRoundData(); require(a == 0 && block.timestamp - since > 1 hours); }
}

interface IPosition { function underlying() external view returns (IFeed, bool); }

// A flag beside an address vouches for no number.
contract Wrapper {
    IPosition position;
    uint worth;
    function mark(uint n) external {
        (IFeed feed, ) = position.underlying();
        (, int a,, uint at,) = feed.latestRoundData();
        require(a > 0 && block.timestamp - at < 1 hours && n < uint(a));
        worth = n;
    }
}
