// The claimed flag is set on a memory copy and lost; the fix uses a storage pointer.
pragma solidity 0.8.39;

contract Bounties {
    struct Award { address hunter; uint256 amount; bool claimed; }
    Award[] public awards;

    function fund(address hunter) external payable {
        require(hunter != address(0), "zero");
        awards.push(Award(hunter, msg.value, false));
    }

    function claim(uint256 id) external {
        (bool ok, ) = msg.sender.call{value: _consume(id)}("");
        require(ok, "send");
    }

    function _consume(uint256 id) private returns (uint256) {
        Award memory a = awards[id]; //-
        Award storage a = awards[id]; //+
        require(a.hunter == msg.sender && !a.claimed, "denied");
        a.claimed = true;
        return a.amount;
    }
}
