// A modifier asserts on caller input and panics; the fix uses require and keeps a true invariant assert.
pragma solidity 0.8.39;

contract Quota {
    uint256 public constant CAP = 1000;
    uint256 public used;
    uint256 public free = CAP;
    mapping(address => uint256) public reserved;

    modifier available(uint256 n) {
        assert(n <= free); //-
        require(n <= free, "sold out"); //+
        _;
    }

    function reserve(uint256 n) external available(n) {
        free -= n;
        used += n;
        reserved[msg.sender] += n;
        assert(used + free == CAP);
    }

    function release() external {
        uint256 n = reserved[msg.sender];
        reserved[msg.sender] = 0;
        used -= n;
        free += n;
    }
}
