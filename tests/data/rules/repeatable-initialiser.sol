pragma solidity 0.8.30;

interface IERC20 {
    function transfer(address to, uint n) external returns (bool);
    function transferFrom(address from, address to, uint n) external returns (bool);
    function approve(address to, uint n) external returns (bool);
    function allowance(address from, address to) external view returns (uint);
    function balanceOf(address who) external view returns (uint);
    function decimals() external view returns (uint8);
}

abstract contract Owned {
    address owner = msg.sender;
    error NotOwner();
    modifier onlyOwner() { if (msg.sender != owner) revert NotOwner(); _; }
}

interface IFeed {
    function latestRoundData() external view returns (uint80, int, uint, uint, uint80);
    function latestAnswer() external view returns (int);
}

contract Marked is Owned {
    bool done;
    IERC20 asset;
    IFeed feed;
    modifier setup() { _; done = true; }
    function init(IERC20 a, IFeed f) external onlyOwner setup { asset = a; feed = f; } //~ medium
    function price() external view returns (int) { require(done); return feed.latestAnswer(); }
}

contract Auction is Owned {
    bool initialized;
    uint reserve;
    uint end;
    function initialize(uint r, uint e) external onlyOwner { reserve = r; end = e; initialized = true; } //~ medium
    function bid() external payable { require(initialized && msg.value >= reserve && block.timestamp < end); }
}

// A modifier tests the flag.
contract Tested is Owned {
    bool done;
    uint price;
    uint cap;
    modifier fresh() { if (done) revert(); _; }
    function init(uint p, uint c) external onlyOwner fresh { price = p; cap = c; done = true; }
}

// The flag is a switch that is lowered between rounds.
contract Rounds is Owned {
    bool live;
    uint price;
    uint cap;
    function open(uint p, uint c) external onlyOwner { price = p; cap = c; live = true; }
    function close() external onlyOwner { live = false; }
}
