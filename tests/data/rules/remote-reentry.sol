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

library Address {
    function sendValue(address to, uint n) internal {
        (bool ok,) = to.call{value: n}("");
        require(ok);
    }
}

abstract contract Owned {
    address owner = msg.sender;
    error NotOwner();
    modifier onlyOwner() { if (msg.sender != owner) revert NotOwner(); _; }
}

abstract contract Locked {
    uint private status = 1;
    modifier nonReentrant() { require(status == 1); status = 2; _; status = 1; }
}

abstract contract Shares {
    uint public totalSupply;
    mapping(address => uint) public balanceOf;
    function _mint(address to, uint n) internal { totalSupply += n; balanceOf[to] += n; }
    function _burn(address from, uint n) internal { balanceOf[from] -= n; totalSupply -= n; }
}

interface ICallee { function onCall(uint n) external; }

contract Book is Owned {
    mapping(address => uint) public owed;
    function set(address who, uint n) external onlyOwner { owed[who] = n; }
    function clear(address who) external onlyOwner { delete owed[who]; }
}

contract Redeemer {
    Book immutable book = new Book();
    function redeem(address to) external {
        Address.sendValue(to, book.owed(msg.sender)); //~ high
        book.clear(msg.sender);
    }
}

contract CappedSale is Shares {
    Book immutable book = new Book();
    modifier once() { require(book.owed(msg.sender) == 0); _; book.set(msg.sender, 1); }
    function claim() external once {
        _mint(msg.sender, 1e18);
        ICallee(msg.sender).onCall(1e18); //~ high
    }
}

contract CreditLine {
    using SafeERC20 for IERC20;
    Book immutable book = new Book();
    IERC20 token;
    error OverLimit();
    function debt() private view returns (uint) { return book.owed(msg.sender); }
    function borrow(uint n, ICallee hook) external {
        uint next = debt() + n;
        if (next > 100e18) revert OverLimit();
        token.safeTransfer(msg.sender, n); //~ low
        hook.onCall(n); //~ low
        book.set(msg.sender, next);
    }
}

// The lock keeps the callee out.
contract LockedRedeemer is Locked {
    Book immutable book = new Book();
    function redeem() external nonReentrant { Address.sendValue(msg.sender, book.owed(msg.sender)); book.clear(msg.sender); }
}

// The stipend is too small for a call back.
contract Stipend {
    Book immutable book = new Book();
    function redeem() external { payable(msg.sender).transfer(book.owed(msg.sender)); book.clear(msg.sender); }
}
