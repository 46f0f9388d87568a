// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

contract ArcadeChips {
    uint256 public constant PRICE = 0.004 ether;
    mapping(address => uint256) public chips;

    event Bought(address indexed player, uint256 count);
    event CashedOut(address indexed player, uint256 count);

    function buy() external payable {
        require(msg.value >= PRICE, "Too little");
        uint256 count = msg.value / PRICE;
        chips[msg.sender] += count;
        emit Bought(msg.sender, count);
    }

    function cashOut() external {
        uint256 count = chips[msg.sender];
        chips[msg.sender] = 0;
        emit CashedOut(msg.sender, count);
        (bool ok, ) = msg.sender.call{value: count * PRICE}("");
        require(ok, "Payment failed");
    }
}
