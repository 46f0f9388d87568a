// The last base's check hides the whitelist check; the fix chains both through super.
pragma solidity 0.4.26;

contract Sale {
    address public wallet = msg.sender;
    mapping(address => uint256) public paid;

    function buy() external payable {
        require(allowed(msg.sender), "refused");
        paid[msg.sender] += msg.value;
        wallet.transfer(msg.value);
    }
    function allowed(address who) internal view returns (bool) { return who != wallet; }
}

contract Listed is Sale {
    mapping(address => bool) public listed;

    function list(address who) external {
        require(msg.sender == wallet, "wallet");
        listed[who] = true;
    }

    function allowed(address who) internal view returns (bool) {
        return listed[who] && super.allowed(who);
    }
}

contract Capped is Sale {
    function allowed(address who) internal view returns (bool) {
        return paid[who] + msg.value <= 5 ether; //-
        return paid[who] + msg.value <= 5 ether && super.allowed(who); //+
    }
}

contract PrivateRound is Listed, Capped {}
