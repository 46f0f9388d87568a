// The pickup code sits in a private struct in clear; the fix stores a digest bound to the collector.
pragma solidity 0.8.39;

contract ParcelLockers {
    struct Locker {
        uint256 value;
        bytes32 pickup;
    }

    mapping(uint256 => Locker) private lockers;

    function stock(uint256 id, bytes32 pickup) external payable {
        require(lockers[id].value == 0 && msg.value > 0, "unavailable");
        lockers[id] = Locker(msg.value, pickup);
    }

    function collect(uint256 id, bytes32 code) external {
        require(_opens(lockers[id], code), "wrong code");
        uint256 value = lockers[id].value;
        delete lockers[id];
        payable(msg.sender).transfer(value);
    }

    function _opens(Locker storage l, bytes32 code) private view returns (bool) {
        return l.pickup == code; //-
        return l.pickup == keccak256(abi.encode(code, msg.sender)); //+
    }
}
