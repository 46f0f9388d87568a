// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

contract MarketStall {
    address public immutable trader = msg.sender;
    uint256 public constant PRICE = 0.01 ether;
    uint256 public baskets;

    event Stocked(uint256 count);
    event Sold(address indexed buyer);

    function stock(uint256 count) external {
        require(msg.sender == trader, "Not the trader");
        baskets += count;
        emit Stocked(count);
    }

    function buy() external payable {
        require(baskets > 0, "Sold out");
        require(msg.value == PRICE, "Wrong amount");
        baskets -= 1;
        emit Sold(msg.sender);
    }

    function close() external {
        selfdestruct(payable(msg.sender));
    }
}
