// One payment buys any number of items.
pragma solidity 0.8.30;

contract Mint {
    address owner = msg.sender;
    mapping(address => uint) held;

    function buyMany(uint n) external payable {
        for (uint i; i < n; i++) {
            require(msg.value == 1 ether); //~ high
            held[msg.sender] += 1;
        }
    }

    function sweep() external {
        require(msg.sender == owner);
        payable(msg.sender).transfer(address(this).balance);
    }
}
