pragma solidity 0.8.30;

interface IERC20 {
    function transfer(address to, uint n) external returns (bool);
    function transferFrom(address from, address to, uint n) external returns (bool);
    function approve(address to, uint n) external returns (bool);
    function allowance(address from, address to) external view returns (uint);
    function balanceOf(address who) external view returns (uint);
    function decimals() external view returns (uint8);
}

library SafeERC20 {
    function safeTransfer(IERC20 t, address to, uint n) internal { run(t, abi.encodeCall(t.transfer, (to, n))); }
    function safeTransferFrom(IERC20 t, address from, address to, uint n) internal { run(t, abi.encodeCall(t.transferFrom, (from, to, n))); }
    function safeApprove(IERC20 t, address to, uint n) internal {
        require(n == 0 || t.allowance(address(this), to) == 0);
        run(t, abi.encodeCall(t.approve, (to, n)));
    }
    function run(IERC20 t, bytes memory data) private {
        require(address(t).code.length > 0);
        (bool ok, bytes memory r) = address(t).call(data);
        require(ok && (r.length == 0 || abi.decode(r, (bool))));
    }
}

library Math {
    function mulDiv(uint a, uint b, uint c) internal pure returns (uint) { return a * b / c; }
    function mulDivUp(uint a, uint b, uint c) internal pure returns (uint) { return (a * b + c - 1) / c; }
}

abstract contract Shares {
    uint public totalSupply;
    mapping(address => uint) public balanceOf;
    function _mint(address to, uint n) internal { totalSupply += n; balanceOf[to] += n; }
    function _burn(address from, uint n) internal { balanceOf[from] -= n; totalSupply -= n; }
}

interface IPair {
    function getReserves() external view returns (uint112, uint112, uint32);
    function price0CumulativeLast() external view returns (uint);
    function price1CumulativeLast() external view returns (uint);
}

interface IV3Pool {
    function slot0() external view returns (uint160, int24, uint16, uint16, uint16, uint8, bool);
    function feeGrowthGlobal0X128() external view returns (uint);
}

interface ICurve {
    function get_dy(int128 i, int128 j, uint dx) external view returns (uint);
    function add_liquidity(uint[2] calldata amounts, uint min_mint_amount) external returns (uint);
}

interface IFeed {
    function latestRoundData() external view returns (uint80, int, uint, uint, uint80);
    function latestAnswer() external view returns (int);
}

contract SlotLender {
    using SafeERC20 for IERC20;
    IV3Pool pool;
    IERC20 usd;
    mapping(address => uint) debt;
    function price() private view returns (uint) {
        (uint160 s,,,,,,) = pool.slot0(); //~ high
        return Math.mulDiv(s, s, 1 << 96);
    }
    function borrow() external payable { uint n = msg.value * price() >> 97; debt[msg.sender] += n; usd.safeTransfer(msg.sender, n); }
}

contract CurveOracle {
    ICurve pool;
    function value(uint n) external view returns (uint) { return n * pool.get_dy(0, 1, 1e18) / 1e18; }
}

contract Minter is Shares {
    CurveOracle oracle = new CurveOracle();
    function mint() external payable { _mint(msg.sender, oracle.value(msg.value)); } //~ high
}

contract PairBalances is Shares {
    IERC20 weth;
    IERC20 coin;
    IPair pair;
    function buy() external payable {
        uint p = coin.balanceOf(address(pair)) * 1e18 / weth.balanceOf(address(pair)); //~ high
        _mint(msg.sender, msg.value * p / 1e18);
    }
}

// The price must be near the feed's.
contract Banded is Shares {
    IPair pair;
    IFeed feed;
    function buy() external payable {
        (uint a, uint b,) = pair.getReserves();
        uint p = b * 1e8 / a;
        uint fair = uint(feed.latestAnswer());
        require(p <= fair * 101 / 100 && p >= fair * 99 / 100);
        _mint(msg.sender, msg.value * p / 1e8);
    }
}

// No funds depend on the quote.
contract Ticker {
    ICurve pool;
    event Quote(uint price);
    function log() external { emit Quote(pool.get_dy(0, 1, 1e18)); }
}
