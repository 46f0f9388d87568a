pragma solidity 0.8.30;

abstract contract Initializable {
    bool private initialized;
    modifier initializer() { require(!initialized); initialized = true; _; }
    function _disableInitializers() internal { initialized = true; }
}

abstract contract OwnableUpgradeable is Initializable {
    address private _owner;
    function owner() public view returns (address) { return _owner; }
    modifier onlyOwner() { if (owner() != msg.sender) revert(); _; }
    function __Ownable_init(address a) internal { _owner = a; }
    function transferOwnership(address a) external onlyOwner { _owner = a; }
}

contract Pool is OwnableUpgradeable {
    uint fee;
    function initialize(uint f) external initializer { fee = f; } //~ medium
    function setFee(uint f) external onlyOwner { fee = f; }
}

contract TwoStep is Initializable {
    address governor;
    address pending;
    uint fee;
    function initialize(uint f) external initializer { fee = f; } //~ medium
    function propose(address a) external { require(msg.sender == governor); pending = a; }
    function accept() external { require(msg.sender == pending); governor = pending; }
}

// A helper calls the parent's initialiser.
contract Chained is OwnableUpgradeable {
    function __Base_init() private { __Ownable_init(msg.sender); }
    function initialize() external initializer { __Base_init(); }
}

// The owner can fill the role later.
contract Later is OwnableUpgradeable {
    address keeper;
    function initialize() external initializer { __Ownable_init(msg.sender); }
    function setKeeper(address a) external onlyOwner { keeper = a; }
    function pass(address a) external { require(msg.sender == keeper); keeper = a; }
}
