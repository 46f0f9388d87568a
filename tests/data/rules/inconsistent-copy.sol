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

abstract contract Shares {
    uint public totalSupply;
    mapping(address => uint) public balanceOf;
    function _mint(address to, uint n) internal { totalSupply += n; balanceOf[to] += n; }
    function _burn(address from, uint n) internal { balanceOf[from] -= n; totalSupply -= n; }
}

contract Payout is Owned {
    using SafeERC20 for IERC20;
    IERC20 token0;
    IERC20 token1;
    function pay(uint amount0, uint amount1) external onlyOwner {
        if (amount0 > 0) token0.safeTransfer(owner, amount0 - amount0 / 100);
        if (amount1 > 0) token1.safeTransfer(owner, amount0 - amount1 / 100); //~ medium
    }
}

contract Interest {
    uint longOpen;
    uint shortOpen;
    uint longCap;
    uint shortCap;
    event Opened(uint total);
    function openLong(uint n) external {
        require(longOpen + n <= longCap);
        longOpen += n;
        emit Opened(longOpen);
    }
    function openShort(uint n) external {
        require(longOpen + n <= shortCap); //~ medium
        shortOpen += n;
        emit Opened(shortOpen);
    }
}

// Each side of a swap uses both reserves.
contract Swap {
    uint reserve0;
    uint reserve1;
    function quote(uint in0, uint in1) external view returns (uint out0, uint out1) {
        out0 = in1 * reserve0 / (reserve1 + in1);
        out1 = in0 * reserve1 / (reserve0 + in0);
    }
}

// The supply is common to both sides.
contract Burn is Shares {
    uint reserve0;
    uint reserve1;
    function burn(uint n) external {
        reserve0 -= n * reserve0 / totalSupply;
        reserve1 -= n * reserve1 / totalSupply;
    }
}
