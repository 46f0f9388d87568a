pragma solidity 0.8.30;

contract Orders {
    mapping(bytes32 => uint) filled;
    mapping(address => uint) held;

    function deposit() external payable {
        held[msg.sender] += msg.value;
    }

    // The signature caps the total, so it runs out.
    function fill(address maker, uint cap, uint n, uint8 v, bytes32 r, bytes32 s) external {
        bytes32 order = keccak256(abi.encode(block.chainid, address(this), maker, msg.sender, cap));
        require(maker != address(0) && ecrecover(order, v, r, s) == maker);
        require(n <= cap - filled[order]);
        filled[order] += n;
        held[maker] -= n;
        held[msg.sender] += n;
    }

    function fillAgain(address maker, uint cap, uint n, uint8 v, bytes32 r, bytes32 s) external {
        bytes32 order = keccak256(abi.encode(block.chainid, address(this), maker, msg.sender, cap));
        require(maker != address(0) && ecrecover(order, v, r, s) == maker); //~ high
        require(n <= cap);
        held[maker] -= n;
        held[msg.sender] += n;
    }
}
