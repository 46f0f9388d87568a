// The emit follows branches that both return; the fix emits before them.
pragma solidity 0.8.39;

contract Loyalty {
    mapping(address => uint256) public visits;
    event Visited(address indexed who, uint256 count);

    function checkIn() external returns (uint256) {
        return _tier(++visits[msg.sender]);
    }

    function reset() external {
        delete visits[msg.sender];
    }

    function _tier(uint256 n) private returns (uint256) {
        emit Visited(msg.sender, n); //+
        if (n >= 10) {
            return 2;
        } else {
            return 1;
        }
        emit Visited(msg.sender, n); //-
    }
}
