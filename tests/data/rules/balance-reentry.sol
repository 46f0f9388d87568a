pragma solidity 0.8.30;

interface IERC20 {
    function transfer(address to, uint n) external returns (bool);
    function transferFrom(address from, address to, uint n) external returns (bool);
    function approve(address to, uint n) external returns (bool);
    function allowance(address from, address to) external view returns (uint);
    function balanceOf(address who) external view returns (uint);
    function decimals() external view returns (uint8);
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

contract CallbackMint is Shares {
    IERC20 token;
    function held() private view returns (uint) { return token.balanceOf(address(this)); }
    function mint(uint n) external {
        uint before = held();
        ICallee(msg.sender).onCall(n); //~ high
        require(held() >= before + n);
        _mint(msg.sender, n);
    }
}

contract Zap is Shares {
    struct Order { ICallee executor; uint amount; }
    IERC20 token;
    function zap(Order calldata o) external { _mint(msg.sender, fill(o)); }
    function fill(Order calldata o) private returns (uint) {
        uint before = token.balanceOf(address(this));
        o.executor.onCall(o.amount); //~ high
        return token.balanceOf(address(this)) - before;
    }
}

// The only way in is locked.
contract LockedMint is Shares, Locked {
    IERC20 token;
    function mint(uint n) external nonReentrant {
        uint before = token.balanceOf(address(this));
        ICallee(msg.sender).onCall(n);
        _mint(msg.sender, token.balanceOf(address(this)) - before);
    }
}

// The rise repays a loan, and nothing gives credit for funds that come in.
contract PlainLoan {
    receive() external payable {}
    function lend(uint n) external {
        uint before = address(this).balance;
        payable(msg.sender).transfer(n);
        ICallee(msg.sender).onCall(n);
        require(address(this).balance >= before);
    }
}
