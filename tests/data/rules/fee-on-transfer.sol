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

abstract contract Shares {
    uint public totalSupply;
    mapping(address => uint) public balanceOf;
    function _mint(address to, uint n) internal { totalSupply += n; balanceOf[to] += n; }
    function _burn(address from, uint n) internal { balanceOf[from] -= n; totalSupply -= n; }
}

contract Locker {
    using SafeERC20 for IERC20;
    struct Lock { IERC20 token; address holder; uint amount; }
    Lock[] locks;
    function lock(IERC20 t, uint n) external { t.safeTransferFrom(msg.sender, address(this), n); locks.push(Lock(t, msg.sender, n)); } //~ low
}

library PoolTransfers {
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

contract OpenPools {
    using PoolTransfers for IERC20;
    IERC20[] tokens;
    mapping(uint => mapping(address => uint)) staked;
    function add(IERC20 t) external { tokens.push(t); }
    function stake(uint id, uint n) external { tokens[id].safeTransferFrom(msg.sender, address(this), n); staked[id][msg.sender] += n; } //~ low
}

library BribeTransfers {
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

contract Bribes {
    using BribeTransfers for IERC20;
    mapping(address => mapping(uint => uint)) rewards;
    function pull(address t, uint n) private { IERC20(t).safeTransferFrom(msg.sender, address(this), n); } //~ low
    function notify(address t, uint n) external { pull(t, n); rewards[t][block.timestamp / 1 weeks] += n; }
}

// A short payment is refused.
contract Exact {
    using SafeERC20 for IERC20;
    mapping(IERC20 => uint) credit;
    function deposit(IERC20 t, uint n) external {
        uint before = t.balanceOf(address(this));
        t.safeTransferFrom(msg.sender, address(this), n);
        if (t.balanceOf(address(this)) - before != n) revert();
        credit[t] += n;
    }
}

// The one token takes no fee.
contract OneToken is Shares {
    using SafeERC20 for IERC20;
    IERC20 constant DAI = IERC20(0x6B175474E89094C44Da98b954EedeAC495271d0F);
    function deposit(uint n) external { DAI.safeTransferFrom(msg.sender, address(this), n); _mint(msg.sender, n); }
}
