// The old-style constructor kept the contract's former name; the fix gives it the present name.
pragma solidity 0.4.26;

contract Managed {
    address public manager;

    modifier onlyManager() {
        require(msg.sender == manager);
        _;
    }
}

contract EscrowV2 is Managed {
    uint256 public openedAt;
    function Escrow() public { //-
    function EscrowV2() public { //+
        manager = msg.sender;
        openedAt = block.timestamp;
    }
    function () external payable {}

    function release(uint256 v) external onlyManager {
        manager.transfer(v);
    }
}
