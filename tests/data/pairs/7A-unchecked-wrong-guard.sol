// An unchecked debit is guarded by the pool total, not the user's shares; the fix guards with the shares.
pragma solidity 0.8.39;

contract ShareVault {
    struct Position { uint256 shares; uint256 since; }
    mapping(address => Position) public positions;
    uint256 public total;

    function deposit() external payable {
        Position storage p = positions[msg.sender];
        p.shares += msg.value;
        p.since = block.timestamp;
        total += msg.value;
    }

    function redeem(uint256 shares) external {
        _debit(positions[msg.sender], shares);
        (bool ok, ) = msg.sender.call{value: shares}("");
        require(ok, "send");
    }

    function _debit(Position storage p, uint256 shares) private {
        if (shares > total) revert("too many"); //-
        if (shares > p.shares) revert("too many"); //+
        unchecked { p.shares -= shares; }
        total -= shares;
    }
}
