// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

/// Pays the courier against a random 32-byte code that the addressee hands over.
contract CourierEscrow {
    address public immutable courier;
    bytes32 private handover;
    bool public delivered;

    event Delivered(uint256 fee);

    constructor(address courier_, bytes32 code) payable {
        require(courier_ != address(0), "No courier");
        courier = courier_;
        handover = code;
    }

    function confirm(bytes32 code) external {
        require(msg.sender == courier, "Not the courier");
        require(!delivered, "Already delivered");
        require(code == handover, "Wrong code");
        delivered = true;
        emit Delivered(address(this).balance);
        (bool ok, ) = courier.call{value: address(this).balance}("");
        require(ok, "Payment failed");
    }
}
