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

abstract contract Owned {
    address owner = msg.sender;
    error NotOwner();
    modifier onlyOwner() { if (msg.sender != owner) revert NotOwner(); _; }
}

interface IERC4626 {
    function balanceOf(address who) external view returns (uint);
    function convertToAssets(uint shares) external view returns (uint);
    function deposit(uint assets, address receiver) external returns (uint);
    function withdraw(uint assets, address receiver, address owner) external returns (uint);
    function redeem(uint shares, address receiver, address owner) external returns (uint);
}

interface ICallee { function onCall(uint n) external; }

library Approvals {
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

contract Repeats is Owned {
    using Approvals for IERC20;
    IERC20 token;
    IERC4626 vault;
    function invest(uint n) external onlyOwner { token.safeApprove(address(vault), type(uint).max); vault.deposit(n, address(this)); } //~ low
}

contract Executor is Owned {
    using SafeERC20 for IERC20;
    struct Job { IERC20 token; address to; uint amount; bytes data; }
    event Failed();
    function run(Job calldata j) external onlyOwner {
        j.token.safeApprove(j.to, j.amount); //~ medium
        (bool ok,) = j.to.call(j.data);
        if (!ok) emit Failed();
    }
}

contract Refunds is Owned {
    IERC20 token;
    function allow(address to, uint n) private { require(token.approve(to, n)); } //~ medium
    function deliver(IERC4626 v, address to, uint n) external onlyOwner {
        allow(address(v), n);
        try v.deposit(n, to) {} catch { require(token.transfer(to, n)); }
    }
}

// The allowance is cleared on both paths.
contract Cleared is Owned {
    using SafeERC20 for IERC20;
    IERC20 token;
    function send(ICallee c, uint n) external onlyOwner { token.safeApprove(address(c), n); try c.onCall(n) {} catch {} token.safeApprove(address(c), 0); }
}

// The unlimited approval is given only while there is none.
contract Once is Owned {
    using SafeERC20 for IERC20;
    IERC20 token;
    IERC4626 vault;
    function invest(uint n) external onlyOwner {
        if (token.allowance(address(this), address(vault)) == 0) token.safeApprove(address(vault), type(uint).max);
        vault.deposit(n, address(this));
    }
}
