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
    function _mint(address to, uint n) internal { totalSupply += n; balanceOf[to] += n; } //~ medium
    function _burn(address from, uint n) internal { balanceOf[from] -= n; totalSupply -= n; }
}

contract Stable is Shares, Owned {
    using SafeERC20 for IERC20;
    mapping(IERC20 => bool) listed;
    function list(IERC20 t) external onlyOwner { listed[t] = true; }
    function mint(IERC20 t, uint n) external { require(listed[t]); t.safeTransferFrom(msg.sender, address(this), n); _mint(msg.sender, n); }
}

contract Margin is Owned {
    mapping(address => bool) accepted;
    mapping(address => uint) margin;
    function accept(address t) external onlyOwner { accepted[t] = true; }
    function post(address t, uint n) external {
        require(accepted[t]);
        require(IERC20(t).transferFrom(msg.sender, address(this), n));
        margin[msg.sender] += n; //~ medium
    }
}

// Each token has a stored scale.
contract Scaled is Shares, Owned {
    using SafeERC20 for IERC20;
    mapping(IERC20 => uint) scale;
    function list(IERC20 t) external onlyOwner { scale[t] = 10 ** (18 - t.decimals()); }
    function mint(IERC20 t, uint n) external { t.safeTransferFrom(msg.sender, address(this), n); _mint(msg.sender, n * scale[t]); }
}

// Only tokens of 18 decimals are listed.
contract Uniform is Shares, Owned {
    using SafeERC20 for IERC20;
    mapping(IERC20 => bool) listed;
    function list(IERC20 t) external onlyOwner { require(t.decimals() == 18); listed[t] = true; }
    function mint(IERC20 t, uint n) external { require(listed[t]); t.safeTransferFrom(msg.sender, address(this), n); _mint(msg.sender, n); }
}
