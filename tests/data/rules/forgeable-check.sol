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

interface IChild { function factory() external view returns (address); function isAdmin(address who) external view returns (bool); }

contract Callback {
    using SafeERC20 for IERC20;
    address immutable factory = msg.sender;
    IERC20 token;
    error NotPool();
    modifier onlyPool() { if (IChild(msg.sender).factory() != factory) revert NotPool(); _; }
    function uniswapV3SwapCallback(int a, int, bytes calldata) external onlyPool { token.safeTransfer(msg.sender, uint(a)); } //~ high
}

contract AsksCaller is Shares {
    function mint(uint n) external { //~ high
        require(IChild(msg.sender).factory() == address(this));
        _mint(msg.sender, n);
    }
}

// The authority is fixed at deployment.
contract FixedAuthority is Shares {
    IChild immutable acl = IChild(msg.sender);
    function mint(uint n) external { require(acl.isAdmin(msg.sender)); _mint(msg.sender, n); }
}

// The caller must be listed too.
contract Listed is Shares, Owned {
    mapping(address => bool) pools;
    function list(address p) external onlyOwner { pools[p] = true; }
    function mint(uint n) external { require(pools[msg.sender] && IChild(msg.sender).factory() == address(this)); _mint(msg.sender, n); }
}
