pragma solidity 0.8.30;

contract Exchange {
    address owner = msg.sender;
    mapping(address => uint) held;
    uint rate = 1;
    uint constant FIXED = 100;

    function setRate(uint value) external {
        require(msg.sender == owner);
        rate = value;
    }

    function buy() external payable {
        held[msg.sender] += msg.value * rate; //~ low
    }

    function sell(uint n) external {
        held[msg.sender] -= n;
        payable(msg.sender).transfer(n / rate); //~ low
    }

    // The caller names the least that it accepts.
    function sellFor(uint n, uint least) external {
        uint paid = n / rate;
        require(paid >= least);
        held[msg.sender] -= n;
        payable(msg.sender).transfer(paid);
    }

    // This price cannot change.
    function buyFixed() external payable {
        held[msg.sender] += msg.value * FIXED;
    }
}
