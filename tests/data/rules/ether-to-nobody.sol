pragma solidity 0.8.30;

contract Gifts {
    mapping(address => uint) held;
    mapping(uint => address) seller;

    function deposit() external payable {
        held[msg.sender] += msg.value;
    }

    function list(uint id) external {
        seller[id] = msg.sender;
    }

    function buy(uint id) external payable {
        payable(seller[id]).transfer(msg.value); //~ low
    }

    function give(address to, uint n) external {
        held[msg.sender] -= n;
        (bool ok,) = to.call{value: n}(""); //~ low
        require(ok);
    }

    // An empty record is refused.
    function buyListed(uint id) external payable {
        address to = seller[id];
        require(to != address(0));
        payable(to).transfer(msg.value);
    }

    // The sender is never zero.
    function withdraw(uint n) external {
        held[msg.sender] -= n;
        payable(msg.sender).transfer(n);
    }
}
