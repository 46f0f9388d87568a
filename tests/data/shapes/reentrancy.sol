pragma solidity 0.8.30;

interface IERC20 {
    function transfer(address, uint) external returns (bool);
    function transferFrom(address, address, uint) external returns (bool);
}

abstract contract Bank {
    mapping(address => uint) internal credit;
    uint private gate = 1;
    modifier m() { require(gate == 1); gate = 2; _; gate = 1; }
    modifier nonReentrant() { _; }
    function deposit() external payable m { credit[msg.sender] += msg.value; }
}

library Ether {
    function push(address to, uint amount) internal {
        (bool ok,) = to.call{value: amount}(""); //~ reentrancy
        require(ok);
    }
}

contract NamedLockThatIsNone is Bank {
    function take() external nonReentrant { Ether.push(msg.sender, credit[msg.sender]); delete credit[msg.sender]; }
}

contract UnnamedLock is Bank {
    function take() external m {
        (bool ok,) = msg.sender.call{value: credit[msg.sender]}("");
        require(ok);
        delete credit[msg.sender];
    }
}

contract LockOnSome is Bank {
    function take() external m {
        (bool ok,) = msg.sender.call{value: credit[msg.sender]}(""); //~ reentrancy
        require(ok);
        delete credit[msg.sender];
    }
    function give(address to, uint amount) external { credit[msg.sender] -= amount; credit[to] += amount; }
}

contract TransientLock {
    mapping(address => uint) private credit;
    modifier m() {
        assembly { if tload(0) { revert(0, 0) } tstore(0, 1) }
        _;
        assembly { tstore(0, 0) }
    }
    function deposit() external payable m { credit[msg.sender] += msg.value; }
    function take() external m {
        (bool ok,) = msg.sender.call{value: credit[msg.sender]}("");
        require(ok);
        credit[msg.sender] = 0;
    }
}

contract WriteInModifier is Bank {
    modifier clears() { _; credit[msg.sender] = 0; }
    function take() external clears {
        uint amount = credit[msg.sender];
        assembly { if iszero(call(gas(), caller(), amount, 0, 0, 0, 0)) { revert(0, 0) } } //~ reentrancy
    }
}

contract RestoredOnFailure is Bank {
    function take() external {
        uint amount = credit[msg.sender];
        credit[msg.sender] = 0;
        (bool ok,) = msg.sender.call{value: amount}("");
        if (!ok) credit[msg.sender] = amount;
    }
}

contract Tokens {
    IERC20 private immutable token;
    mapping(address => uint) private held;
    constructor(IERC20 of_) { token = of_; }
    function put(uint amount) external { require(token.transferFrom(msg.sender, address(this), amount)); held[msg.sender] += amount; }
    function take() external {
        require(token.transfer(msg.sender, held[msg.sender])); //~ reentrancy
        held[msg.sender] = 0;
    }
}

contract CheckedAgain {
    mapping(bytes32 => bool) private ready;
    address private admin = msg.sender;
    function allow(bytes32 id) external { require(msg.sender == admin); ready[id] = true; }
    function run(address to, bytes calldata data) external {
        bytes32 id = keccak256(abi.encode(to, data));
        require(ready[id]);
        (bool ok,) = to.call(data);
        require(ok && ready[id]);
        ready[id] = false;
    }
}
