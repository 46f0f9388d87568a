pragma solidity 0.8.30;

interface IERC20 {
    function transfer(address, uint) external returns (bool);
    function transferFrom(address, address, uint) external returns (bool);
    function balanceOf(address) external view returns (uint);
}

abstract contract Owned {
    address internal owner = msg.sender;
    modifier onlyOwner() { _; }
    modifier m() { require(msg.sender == owner); _; }
    receive() external payable {}
}

contract Names is Owned {
    function open() external onlyOwner { selfdestruct(payable(owner)); } //~ open-selfdestruct
    function shut() external m { selfdestruct(payable(owner)); }
    function sometimes(bool check, address code) external {
        if (check) require(msg.sender == owner);
        (bool ok,) = code.delegatecall(""); //~ controlled-delegatecall
        require(ok);
    }
}

contract TwoSteps is Owned {
    function claim() external { owner = msg.sender; } //~ role-takeover
    function sweep() external m { payable(msg.sender).transfer(address(this).balance); } //~ open-withdrawal
}

contract HandedOver is Owned {
    address private next;
    function offer(address to) external m { next = to; }
    function accept() external { require(msg.sender == next); owner = next; }
    function sweep() external m { payable(msg.sender).transfer(address(this).balance); }
}

contract SetUpOnce {
    address private owner;
    function setUp(address first) external { require(owner == address(0)); owner = first; }
    function close() external { require(msg.sender == owner); selfdestruct(payable(owner)); }
}

contract SelfEnrolled {
    mapping(address => bool) private member;
    function join() external { member[msg.sender] = true; }
    function close() external { require(member[msg.sender]); selfdestruct(payable(msg.sender)); } //~ open-selfdestruct
}

// Leaving the set moves another member, and so gives nobody a role.
contract MemberSet {
    address[] private members;
    mapping(address => uint) private position;
    constructor() { members.push(msg.sender); position[msg.sender] = 1; }
    function add(address who) external { require(position[msg.sender] != 0); members.push(who); position[who] = members.length; }
    function leave() external {
        address last = members[members.length - 1];
        members[position[msg.sender] - 1] = last;
        position[last] = position[msg.sender];
        members.pop();
        delete position[msg.sender];
    }
    function close() external { require(position[msg.sender] != 0); selfdestruct(payable(msg.sender)); }
}

contract Coin {
    mapping(address => uint) private held;
    mapping(address => mapping(address => uint)) private allowed;
    function allow(address to, uint n) external { allowed[msg.sender][to] = n; }
    function send(address to, uint n) external { held[msg.sender] -= n; held[to] += n; }
    function pull(address from, uint n) external { allowed[from][msg.sender] -= n; held[from] -= n; held[msg.sender] += n; }
    function burn(address from, uint n) external { held[from] -= n; } //~ open-write
    function mint(uint n) external { held[msg.sender] += n; } //~ open-write
}

contract Pool {
    IERC20 private immutable token;
    uint private booked;
    constructor(IERC20 of_) { token = of_; }
    function put(uint n) external { require(token.transferFrom(msg.sender, address(this), n)); booked += n; }
    function skim(address to) external { require(token.transfer(to, token.balanceOf(address(this)) - booked)); }
    function lend(uint n) external {
        uint before = token.balanceOf(address(this));
        require(token.transfer(msg.sender, n));
        require(token.balanceOf(address(this)) >= before);
    }
    function drain(address to) external { require(token.transfer(to, token.balanceOf(address(this)))); } //~ open-withdrawal
}

contract Origin is Owned {
    function who() private view returns (address) { return tx.origin; } //~ origin-authorises
    function pay(address payable to) external { require(who() == owner); to.transfer(1); }
    function humansOnly() external view { require(tx.origin == msg.sender); }
}

contract Signers {
    mapping(address => bool) private signer;
    uint private nonce;
    constructor(address a, address b) payable { signer[a] = signer[b] = true; }
    function run(address code, uint8[2] calldata v, bytes32[2] calldata r, bytes32[2] calldata s) external {
        bytes32 digest = keccak256(abi.encode(this, code, nonce++));
        address last;
        for (uint i; i < 2; i++) {
            address who = ecrecover(digest, v[i], r[i], s[i]);
            require(who > last && signer[who]);
            last = who;
        }
        (bool ok,) = code.delegatecall("");
        require(ok);
    }
}
