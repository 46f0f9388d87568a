// A library scans a member list that anyone can grow; the fix caps the list when adding.
pragma solidity 0.8.39;

library Roster {
    struct Set { address[] items; }

    function has(Set storage s, address who) internal view returns (bool) {
        for (uint256 i; i < s.items.length; ++i) {
            if (s.items[i] == who) return true;
        }
        return false;
    }

    function add(Set storage s, address who) internal {
        require(s.items.length < 64, "full"); //+
        s.items.push(who);
    }
}

contract Guild {
    using Roster for Roster.Set;
    Roster.Set private members;
    mapping(address => bytes32) public ballot;

    function join() external {
        require(!members.has(msg.sender), "member");
        members.add(msg.sender);
    }

    function vote(bytes32 choice) external {
        require(members.has(msg.sender), "outsider");
        ballot[msg.sender] = choice;
    }
}
