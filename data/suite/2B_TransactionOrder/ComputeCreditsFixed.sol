// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

contract ComputeCredits {
    address public immutable provider = msg.sender;
    uint256 public creditsPerWei = 100;
    mapping(address => uint256) public credits;

    event RateChanged(uint256 rate);
    event Bought(address indexed buyer, uint256 amount);

    function setRate(uint256 rate) external {
        require(msg.sender == provider, "Not the provider");
        require(rate > 0 && rate <= 1000, "Out of range");
        creditsPerWei = rate;
        emit RateChanged(rate);
    }

    function buy(uint256 rate) external payable {
        require(rate == creditsPerWei, "Rate differs");
        uint256 amount = msg.value * creditsPerWei;
        credits[msg.sender] += amount;
        emit Bought(msg.sender, amount);
    }

    function collect() external {
        require(msg.sender == provider, "Not the provider");
        (bool ok, ) = provider.call{value: address(this).balance}("");
        require(ok, "Payment failed");
    }
}
