// Days times seconds is computed in uint24 and reverts beyond 194 days; the fix widens first.
pragma solidity 0.8.39;

library Terms {
    function toSeconds(uint16 lockDays) internal pure returns (uint256) {
        return lockDays * 1 days; //-
        return uint256(lockDays) * 1 days; //+
    }
}

contract TermDeposit {
    struct Lock { uint256 amount; uint256 until; }
    mapping(address => Lock) public locks;

    function open(uint16 lockDays) external payable {
        require(lockDays >= 30 && lockDays <= 1460, "term");
        require(locks[msg.sender].amount == 0, "open");
        locks[msg.sender] = Lock(msg.value, block.timestamp + Terms.toSeconds(lockDays));
    }

    function close() external {
        Lock memory l = locks[msg.sender];
        require(block.timestamp >= l.until, "locked");
        delete locks[msg.sender];
        (bool ok, ) = msg.sender.call{value: l.amount}("");
        require(ok, "send");
    }
}
