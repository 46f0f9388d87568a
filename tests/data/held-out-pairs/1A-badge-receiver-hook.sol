// The receiver hook runs before the allowance in the pass is spent, so a holder mints again; the fix spends it first.
pragma solidity 0.8.39;

interface IBadgeReceiver {
    function onBadge(uint256 id) external returns (bool);
}

contract BadgeCore {
    mapping(uint256 => address) public holderOf;
    uint256 public issued;

    function _safeIssue(address to) internal {
        uint256 id = ++issued;
        holderOf[id] = to;
        if (to.code.length > 0) {
            require(IBadgeReceiver(to).onBadge(id), "rejected");
        }
    }
}

contract ConferenceBadges is BadgeCore {
    struct Pass { bool invited; bool spent; }
    mapping(address => Pass) public passes;
    address public immutable host = msg.sender;

    function invite(address guest) external {
        require(msg.sender == host, "not host");
        passes[guest].invited = true;
    }

    function redeem() external {
        Pass storage p = passes[msg.sender];
        require(p.invited && !p.spent, "no pass");
        p.spent = true; //+
        _safeIssue(msg.sender);
        p.spent = true; //-
    }
}
