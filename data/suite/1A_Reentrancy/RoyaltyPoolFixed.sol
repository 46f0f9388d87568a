// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

contract RoyaltyPool {
    mapping(address => uint256) public owed;

    event Credited(address indexed artist, uint256 amount);
    event Claimed(address indexed artist, uint256 amount);

    function credit(address artist) external payable {
        require(artist != address(0), "No artist");
        owed[artist] += msg.value;
        emit Credited(artist, msg.value);
    }

    function claim() external {
        uint256 amount = owed[msg.sender];
        require(amount > 0, "Nothing owed");
        owed[msg.sender] = 0;
        emit Claimed(msg.sender, amount);
        (bool ok, ) = msg.sender.call{value: amount}("");
        require(ok, "Payment failed");
    }
}
