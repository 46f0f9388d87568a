// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

contract GrantWallet {
    address public beneficiary;
    uint256 public unlockAt;

    constructor() {
        beneficiary = address(1);
    }

    receive() external payable {}

    function initialize(address beneficiary_, uint256 unlockAt_) external payable {
        require(beneficiary == address(0), "Not allowed");
        require(beneficiary_ != address(0), "No beneficiary");
        beneficiary = beneficiary_;
        unlockAt = unlockAt_;
    }

    function release() external {
        require(msg.sender == beneficiary, "Not the beneficiary");
        require(block.timestamp >= unlockAt, "Still locked");
        (bool ok, ) = msg.sender.call{value: address(this).balance}("");
        require(ok, "Payment failed");
    }
}

contract GrantFactory {
    address public immutable template = address(new GrantWallet());

    event Granted(address indexed beneficiary, address wallet);

    function grant(address beneficiary, uint256 unlockAt) external payable returns (address payable wallet) {
        bytes memory code = abi.encodePacked(
            hex"3d602d80600a3d3981f3363d3d373d3d3d363d73",
            template,
            hex"5af43d82803e903d91602b57fd5bf3"
        );
        assembly {
            wallet := create(0, add(code, 32), mload(code))
        }
        require(wallet != address(0), "Creation failed");
        emit Granted(beneficiary, wallet);
        GrantWallet(wallet).initialize{value: msg.value}(beneficiary, unlockAt);
    }
}
