pragma solidity 0.8.30;

contract Accounts {
    struct Account { uint128 balance; uint64 at; }
    mapping(address => Account) all;
    function transfer(address to, uint128 n) external { move(msg.sender, to, n); }
    function move(address from, address to, uint128 n) private {
        Account memory a = all[from];
        Account memory b = all[to];
        a.balance -= n;
        b.balance += n;
        all[from] = a;
        all[to] = b; //~ high
    }
}

contract Items {
    mapping(uint => mapping(address => uint)) held;
    function transfer(address to, uint id, uint n) external {
        uint mine = held[id][msg.sender];
        uint theirs = held[id][to];
        held[id][msg.sender] = mine - n;
        held[id][to] = theirs + n; //~ high
    }
}

// Equal keys are refused.
contract Distinct {
    mapping(address => uint) held;
    modifier other(address to) { if (to == msg.sender) revert(); _; }
    function move(address to, uint n) external other(to) { uint a = held[msg.sender]; uint b = held[to]; held[msg.sender] = a - n; held[to] = b + n; }
}

// Storage pointers see each other's writes.
contract Pointers {
    struct Account { uint balance; }
    mapping(address => Account) all;
    function move(address to, uint n) external { Account storage a = all[msg.sender]; Account storage b = all[to]; a.balance -= n; b.balance += n; }
}
