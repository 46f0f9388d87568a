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

contract Tokenised is Shares {
    using SafeERC20 for IERC20;
    IERC20 asset;
    function totalAssets() public view returns (uint) { return asset.balanceOf(address(this)); }
    function convertToShares(uint n) public view returns (uint) { return totalSupply == 0 ? n : Math.mulDiv(n, totalSupply, totalAssets()); } //~ medium
    function deposit(uint n, address to) external { uint s = convertToShares(n); asset.safeTransferFrom(msg.sender, address(this), n); _mint(to, s); }
}

contract EtherVault is Shares {
    function deposit() external payable {
        if (totalSupply == 0) return _mint(msg.sender, msg.value);
        _mint(msg.sender, msg.value * totalSupply / (address(this).balance - msg.value)); //~ medium
    }
}

// The first shares are locked for good.
contract DeadShares is Shares {
    IERC20 asset;
    function deposit(uint n) external {
        if (totalSupply == 0) { _mint(address(0xdead), 1000); _mint(msg.sender, n - 1000); }
        else _mint(msg.sender, n * totalSupply / asset.balanceOf(address(this)));
        require(asset.transferFrom(msg.sender, address(this), n));
    }
}

// Donations are not counted.
contract Counted is Shares {
    uint held;
    function deposit() external payable { _mint(msg.sender, totalSupply == 0 ? msg.value : msg.value * totalSupply / held); held += msg.value; }
}
