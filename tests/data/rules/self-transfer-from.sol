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

contract Claims is Shares {
    using SafeERC20 for IERC20;
    IERC20 token;
    function claim(uint n) external { _burn(msg.sender, n); token.safeTransferFrom(address(this), msg.sender, n); } //~ medium
}

library Transfers {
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

contract Mover is Shares {
    using Transfers for IERC20;
    IERC20 token;
    function move(address from, address to, uint n) private { token.safeTransferFrom(from, to, n); } //~ medium
    function deposit(uint n) external { move(msg.sender, address(this), n); _mint(msg.sender, n); }
    function withdraw(uint n) external { _burn(msg.sender, n); move(address(this), msg.sender, n); }
}

contract Sweeper is Owned {
    function sweep(IERC20[] calldata t) external onlyOwner {
        address self = address(this);
        for (uint i; i < t.length; i++) require(t[i].transferFrom(self, owner, t[i].balanceOf(self))); //~ medium
    }
}

// An NFT's owner needs no approval.
interface IERC721 { function transferFrom(address from, address to, uint id) external; function ownerOf(uint id) external view returns (address); }

contract Custody is Owned {
    function release(IERC721 nft, uint id) external onlyOwner { nft.transferFrom(address(this), owner, id); }
}

// The contract's own funds go by `transfer`.
contract Payer is Owned {
    using SafeERC20 for IERC20;
    IERC20 token;
    function pay(address from, uint n) private { if (from == address(this)) token.safeTransfer(owner, n); else token.safeTransferFrom(from, owner, n); }
    function sweep(uint n) external onlyOwner { pay(address(this), n); }
}
