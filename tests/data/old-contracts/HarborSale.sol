pragma solidity ^0.4.13;

contract HarborSale {
    struct Backer { uint paid; bool refunded; }
    mapping(address => Backer) public backers;
    address public beneficiary;
    uint public goal;
    uint public raised;
    uint public endBlock;

    function HarborSale(uint goalInEther, uint blocks) {
        beneficiary = msg.sender;
        goal = goalInEther * 1 ether;
        endBlock = block.number + blocks;
    }

    function () payable {
        require(block.number < endBlock);
        backers[msg.sender].paid += msg.value;
        raised += msg.value;
    }

    function getRefund() {
        require(block.number >= endBlock && raised < goal);
        var b = backers[msg.sender];
        if (b.refunded) throw;
        pay(msg.sender, b.paid);
        b.refunded = true;
    }

    function pay(address to, uint v) internal {
        if (!to.call.value(v)()) throw; // defect: 1A
    }

    function collect() {
        require(raised >= goal);
        beneficiary.transfer(this.balance);
    }
}
