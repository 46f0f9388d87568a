// The general policy is listed last, so super skips the strict one; the fix swaps the bases.
pragma solidity 0.8.39;

abstract contract OpenPolicy {
    function _admits(address) internal view virtual returns (bool) {
        return true;
    }
}

abstract contract AccreditedPolicy {
    mapping(address => bool) public accredited;

    function _admits(address who) internal view virtual returns (bool) {
        return accredited[who];
    }
}

contract PrivatePlacement is AccreditedPolicy, OpenPolicy { //-
contract PrivatePlacement is OpenPolicy, AccreditedPolicy { //+
    address public immutable agent = msg.sender;
    mapping(address => uint256) public subscribed;

    function accredit(address who) external {
        require(msg.sender == agent, "not agent");
        accredited[who] = true;
    }

    function subscribe(uint256 units) external {
        require(_admits(msg.sender), "not accredited");
        subscribed[msg.sender] += units;
    }

    function _admits(address who) internal view override(OpenPolicy, AccreditedPolicy) returns (bool) {
        return super._admits(who);
    }
}
