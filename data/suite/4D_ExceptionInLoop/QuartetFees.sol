// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

contract QuartetFees {
    address[4] public players;

    event Shared(address indexed venue, uint256 each);

    constructor(address[4] memory lineup) {
        for (uint256 i = 0; i < 4; ++i) {
            require(lineup[i] != address(0), "Empty chair");
            players[i] = lineup[i];
        }
    }

    function share() external payable {
        require(msg.value % 4 == 0, "Uneven fee");
        uint256 each = msg.value / 4;
        emit Shared(msg.sender, each);
        for (uint256 i = 0; i < 4; ++i) {
            (bool ok, ) = players[i].call{value: each}("");
            require(ok, "Payment failed");
        }
    }
}
