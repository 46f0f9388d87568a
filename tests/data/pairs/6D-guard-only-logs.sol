// The rescue function's guard only logs strangers and lets them take the ether; the fix runs the body only for the guardian.
pragma solidity ^0.8.10;

library Currency {
    function payOut(address to, uint256 amount) internal {
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "failed");
    }
}

contract InsuranceReserve {
    address public immutable guardian = msg.sender;
    mapping(address => uint256) public cover;
    event Refused(address indexed caller);
    modifier onlyGuardian() {
        if (msg.sender != guardian) {
            emit Refused(msg.sender);
            return; //+
        }
        _;
    }
    function insure() external payable {
        cover[msg.sender] += msg.value * 20;
    }
    function rescue(address to, uint256 amount) external onlyGuardian {
        Currency.payOut(to, amount);
    }
}
