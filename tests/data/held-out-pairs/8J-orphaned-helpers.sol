// Two leftover helpers are reached from no entry point; the fix removes them and keeps a hook used only by dispatch.
pragma solidity 0.8.39;

abstract contract Attendance {
    mapping(address => uint256) public visits;

    function checkIn() external {
        visits[msg.sender] += _weight();
    }

    function _weight() internal view virtual returns (uint256);
}

contract Gym is Attendance {
    function _weight() internal view override returns (uint256) {
        return visits[msg.sender] >= 50 ? 2 : 1;
    }

    function _legacyWeight(address who) private view returns (uint256) { //-
        return _halve(visits[who]) + 1; //-
    } //-

    function _halve(uint256 n) private pure returns (uint256) { //-
        return n >> 1; //-
    } //-
}
