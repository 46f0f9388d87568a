pragma solidity 0.8.30;

contract Throne {
    mapping(address => uint) held;
    address payable king;
    address payable tenant;
    uint price;
    uint rent;

    function usurp() external payable {
        require(msg.value > price);
        (bool ok,) = king.call{value: price}(""); //~ medium
        require(ok);
        king = payable(msg.sender);
        price = msg.value;
    }

    function lease() external payable {
        require(msg.value > rent);
        require(tenant.send(rent)); //~ medium
        tenant = payable(msg.sender);
        rent = msg.value;
    }

    // The refund is recorded, not sent.
    function outbid() external payable {
        require(msg.value > price);
        held[king] += price;
        king = payable(msg.sender);
        price = msg.value;
    }

    // A caller that refuses blocks only itself.
    function withdraw(uint n) external {
        held[msg.sender] -= n;
        payable(msg.sender).transfer(n);
    }
}
