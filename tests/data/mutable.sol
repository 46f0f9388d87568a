// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface Token {
    function transfer(address to, uint256 amount) external returns (bool);
}

interface Feed {
    function latestRoundData() external view returns (uint80, int256, uint256, uint256, uint80);
}

library Rounding {
    function divUp(uint256 a, uint256 b) internal pure returns (uint256) {
        return (a + b - 1) / b;
    }

    function divDown(uint256 a, uint256 b) internal pure returns (uint256) {
        return a / b;
    }

    function toUint64(uint256 a) internal pure returns (uint64) {
        require(a <= type(uint64).max);
        return uint64(a);
    }
}

// Each function is here for one way to plant a defect.
contract Pool {
    struct Loan {
        uint256 debt;
        uint64 due;
    }

    error ZeroAddress();

    event Moved(address to);

    address owner;
    address public keeper;
    bool started;
    bool busy;
    uint256 public total;
    Token token;
    Feed feed;
    mapping(address => uint256) public credit;
    mapping(address => uint256) public nonces;
    mapping(address => Loan) public loans;

    modifier onlyOwner() {
        require(msg.sender == owner);
        _;
    }

    modifier once() {
        require(!started);
        started = true;
        _;
    }

    modifier locked() {
        require(!busy);
        busy = true;
        _;
        busy = false;
    }

    constructor() {
        owner = msg.sender;
    }

    function start(Token asset, Feed prices) external once {
        token = asset;
        feed = prices;
    }

    function restart(Feed prices) external once {
        feed = prices;
    }

    /// Only the owner, and never to zero.
    function setKeeper(address to) external onlyOwner {
        if (to == address(0)) revert ZeroAddress();

        keeper = to;
        emit Moved(to);
    }

    function close() external onlyOwner {
        selfdestruct(payable(owner));
    }

    function run(address code) external onlyOwner {
        (bool done,) = code.delegatecall("");
        require(done);
    }

    function sweep(address payable to) external {
        require(msg.sender == owner);
        to.transfer(address(this).balance);
    }

    function put() external payable locked {
        credit[msg.sender] += msg.value;
        total += msg.value;
    }

    function take() external {
        uint256 owed = credit[msg.sender];
        credit[msg.sender] = 0;
        payable(msg.sender).transfer(0);
        (bool paid,) = msg.sender.call{value: owed}("");
        require(paid);
    }

    function claim() external locked {
        (bool paid,) = msg.sender.call{value: credit[msg.sender]}("");
        require(paid);
        credit[msg.sender] = 0;
    }

    function pay(address to, uint256 amount) external {
        credit[msg.sender] -= amount;
        require(token.transfer(to, amount));
    }

    function borrow(uint256 amount, uint256 due) external {
        require(amount < total);
        Loan storage loan = loans[msg.sender];
        loan.debt = Rounding.divUp(amount * total / 1000, 3);
        loan.due = Rounding.toUint64(due);
    }

    function price() external view returns (uint256, uint256) {
        (, int256 answer,, uint256 updated,) = feed.latestRoundData();
        require(block.timestamp - updated < 1 days);
        return (uint256(answer), updated);
    }

    function move(address from, address to, uint256 amount, uint8 v, bytes32 r, bytes32 s) external {
        bytes32 digest = keccak256(abi.encode(to, amount, nonces[from]++, block.chainid));
        require(ecrecover(digest, v, r, s) == from);
        credit[from] -= amount;
        credit[to] += amount;
    }

    function idOf(string memory name, string memory symbol) external pure returns (bytes32) {
        return keccak256(abi.encode(name, symbol));
    }
}
