// A helper updates a storage total on every pass; the fix sums locally and writes once.
pragma solidity 0.8.39;

contract Allocations {
    address public immutable admin = msg.sender;
    uint256 public allocated;
    event Allocated(address indexed who, uint256 amount);

    function announce(address[] calldata who, uint256[] calldata amounts) external {
        require(msg.sender == admin, "admin");
        uint256 n = who.length;
        require(n == amounts.length, "length");
        uint256 sum; //+
        for (uint256 i; i < n; ++i) {
            emit Allocated(who[i], amounts[i]);
            _count(amounts[i]); //-
            sum += amounts[i]; //+
        }
        _count(sum); //+
    }

    function _count(uint256 v) private {
        allocated += v;
    }
}
