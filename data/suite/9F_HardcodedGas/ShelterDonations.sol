// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

contract ShelterDonations {
    address public immutable shelter;
    mapping(address => uint256) public given;

    event Donated(address indexed donor, uint256 amount);

    constructor(address shelter_) {
        require(shelter_ != address(0), "No shelter");
        shelter = shelter_;
    }

    function donate() external payable {
        require(msg.value > 0, "Nothing sent");
        given[msg.sender] += msg.value;
        emit Donated(msg.sender, msg.value);
        (bool ok, ) = shelter.call{value: msg.value, gas: 30000}("");
        require(ok, "Payment failed");
    }
}
