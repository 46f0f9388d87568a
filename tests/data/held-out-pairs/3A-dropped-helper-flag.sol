// The helper returns the call's flag but its caller drops it; the fix restores the credit on failure.
pragma solidity 0.8.39;

library Native {
    function safeSend(address to, uint256 value) internal returns (bool ok) {
        (ok, ) = to.call{value: value}("");
    }
}

contract MileageClaims {
    using Native for address;
    address public immutable employer = msg.sender;
    mapping(address => uint256) public due;

    function approve(address driver) external payable {
        require(msg.sender == employer, "not employer");
        due[driver] += msg.value;
    }

    function reimburse(address driver) external {
        uint256 amount = due[driver];
        due[driver] = 0;
        driver.safeSend(amount); //-
        if (!driver.safeSend(amount)) { //+
            due[driver] += amount; //+
        } //+
    }
}
