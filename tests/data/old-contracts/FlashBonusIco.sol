pragma solidity ^0.4.18;

contract FlashBonusIco {
    address public wallet;
    uint public opens;
    uint public sold;
    mapping (address => uint) public tokens;
    event Bought(address buyer, uint amount);

    function FlashBonusIco(uint _opens) public {
        wallet = msg.sender;
        opens = _opens;
    }

    function rate() public view returns (uint) {
        // triple tokens in the first 20 seconds!!
        if (now <= opens + 20) return 3000; // defect: 2A
        return 1000;
    }

    function () public payable {
        require(now >= opens);
        uint n = msg.value * rate();
        require(sold + n <= 5000000 ether);
        tokens[msg.sender] += n;
        sold += n;
        Bought(msg.sender, n);
    }

    function sweep(address to) public { // defect: 6D 6B
        to.transfer(this.balance);
    }
}
