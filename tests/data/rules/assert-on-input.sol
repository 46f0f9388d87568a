pragma solidity 0.8.30;

contract Fund {
    address owner = msg.sender;
    mapping(address => uint) held;
    uint total;
    uint spent;

    function join() external payable {
        assert(msg.value >= 1 ether); //~ low
        total += msg.value;
        held[msg.sender] += msg.value;
    }

    function spend(uint n) external {
        assert(held[msg.sender] >= n); //~ low
        held[msg.sender] -= n;
        spent += n;
    }

    // An invariant of the contract's own state.
    function audit() external view {
        assert(spent <= total);
    }

    // Input is checked with require.
    function share(uint n) external view returns (uint) {
        require(n > 0);
        return total / n;
    }
}
