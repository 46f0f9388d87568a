pragma solidity 0.8.30;

interface Receiver { function took(uint id, bytes calldata data) external returns (bytes4); }

contract Calls {
    mapping(uint => address) private holder;
    mapping(address => uint) private owed;

    function fund() external payable { owed[msg.sender] += msg.value; }
    function pay(address to, uint n) private returns (bool ok) { (ok,) = to.call{value: n}(""); }
    function dropped() external { uint n = owed[msg.sender]; owed[msg.sender] = 0; pay(msg.sender, n); } //~ unchecked-call
    function required() external { uint n = owed[msg.sender]; owed[msg.sender] = 0; require(pay(msg.sender, n)); }

    // A `catch` that reverts lets no failure pass.
    function hand(uint id, address to, bytes calldata data) external {
        require(holder[id] == msg.sender);
        holder[id] = to;
        try Receiver(to).took(id, data) returns (bytes4 answer) { require(answer == Receiver.took.selector); } catch { revert(); }
    }
}

contract Time {
    uint private last;
    function wrapped() external { last = block.timestamp % 2 ** 32; }
    function hour() external { last = block.timestamp - block.timestamp % 1 hours; }
    function weekday() external { last = block.timestamp / 1 days % 7; }
    function roll() external {
        uint seed = block.timestamp; //~ weak-randomness
        last = uint(keccak256(abi.encode(seed))) % 6;
    }
}
