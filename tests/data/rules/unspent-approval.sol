pragma solidity 0.8.30;

abstract contract Shares {
    uint public totalSupply;
    mapping(address => uint) public balanceOf;
    function _mint(address to, uint n) internal { totalSupply += n; balanceOf[to] += n; }
    function _burn(address from, uint n) internal { balanceOf[from] -= n; totalSupply -= n; } //~ high
}

contract Redeemable is Shares {
    mapping(address => mapping(address => uint)) public allowance;
    error Denied();
    function approve(address to, uint n) external { allowance[msg.sender][to] = n; }
    function redeem(uint n, address to, address from) external {
        if (msg.sender != from && allowance[from][msg.sender] < n) revert Denied();
        _burn(from, n);
        payable(to).transfer(n);
    }
}

abstract contract Balances {
    uint public totalSupply;
    mapping(address => uint) public balanceOf;
    function _mint(address to, uint n) internal { totalSupply += n; balanceOf[to] += n; }
    function _burn(address from, uint n) internal { balanceOf[from] -= n; totalSupply -= n; } //~ high
}

contract LocalSpend is Balances {
    mapping(address => mapping(address => uint)) allowed;
    function approve(address to, uint n) external { allowed[msg.sender][to] = n; }
    function spend(address from, uint n) private view {
        uint left = allowed[from][msg.sender];
        require(left >= n);
        left -= n;
    }
    function burnFrom(address from, uint n) external { spend(from, n); _burn(from, n); }
}

// Only an unlimited allowance stays as it is.
contract Unlimited is Shares {
    mapping(address => mapping(address => uint)) allowed;
    function approve(address to, uint n) external { allowed[msg.sender][to] = n; }
    function burnFrom(address from, uint n) external {
        uint left = allowed[from][msg.sender];
        require(left >= n);
        if (left != type(uint).max) allowed[from][msg.sender] = left - n;
        _burn(from, n);
    }
}

// An operator is approved until revoked.
contract Operators is Shares {
    mapping(address => mapping(address => bool)) isOperator;
    function setOperator(address to, bool on) external { isOperator[msg.sender][to] = on; }
    function burnFrom(address from, uint n) external { require(isOperator[from][msg.sender]); _burn(from, n); }
}
