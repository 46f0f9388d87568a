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

contract Orders {
    struct Order { address token; uint amount; }
    Order[] all;
    error Failed();
    function place(Order calldata o) external { if (!IERC20(o.token).transferFrom(msg.sender, address(this), o.amount)) revert Failed(); all.push(o); } //~ medium
}

contract Deposits {
    mapping(IERC20 => mapping(address => uint)) credit;
    function withdraw(IERC20 t, uint n) external {
        credit[t][msg.sender] -= n;
        require(t.transfer(msg.sender, n)); //~ medium
    }
}

// The library accepts an empty answer.
contract Tolerant is Owned {
    using SafeERC20 for IERC20;
    function sweep(IERC20 t, uint n) external onlyOwner { t.safeTransfer(owner, n); }
}

// The one token is known to answer.
contract Known is Owned {
    IERC20 constant DAI = IERC20(0x6B175474E89094C44Da98b954EedeAC495271d0F);
    function sweep(uint n) external onlyOwner { require(DAI.transfer(owner, n)); }
}
