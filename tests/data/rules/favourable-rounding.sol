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

contract Withdrawal is Shares {
    using SafeERC20 for IERC20;
    IERC20 asset;
    function previewWithdraw(uint n) public view returns (uint) { return Math.mulDiv(n, totalSupply, asset.balanceOf(address(this))); }
    function withdraw(uint n, address to) external { _burn(msg.sender, previewWithdraw(n)); asset.safeTransfer(to, n); } //~ medium
}

contract ExactMint is Shares {
    using SafeERC20 for IERC20;
    IERC20 asset;
    uint held;
    function mint(uint shares) external { //~ medium
        uint cost = shares * held / totalSupply;
        asset.safeTransferFrom(msg.sender, address(this), cost);
        held += cost;
        _mint(msg.sender, shares);
    }
}

// The shares given up are rounded up.
contract RoundsUp is Shares {
    function withdraw(uint n) external { _burn(msg.sender, Math.mulDivUp(n, totalSupply, address(this).balance)); payable(msg.sender).transfer(n); }
}

// What the caller takes is rounded down.
contract Redeems is Shares {
    function redeem(uint s) external { uint n = s * address(this).balance / totalSupply; _burn(msg.sender, s); payable(msg.sender).transfer(n); }
}
