// Each signature scans a list that anyone can grow; the fix caps the list.
pragma solidity 0.8.39;

library Roll {
    struct List { address[] items; }

    function has(List storage l, address who) internal view returns (bool) {
        uint256 n = l.items.length;
        for (uint256 i; i < n; ++i) {
            if (l.items[i] == who) return true;
        }
        return false;
    }

    function add(List storage l, address who) internal {
        require(l.items.length < 64, "full"); //+
        l.items.push(who);
    }
}

contract Petition {
    using Roll for Roll.List;
    Roll.List private signers;

    function sign() external {
        require(!signers.has(msg.sender), "signed");
        signers.add(msg.sender);
    }
}
