pragma solidity ^0.4.15;

contract BrokerEscrow {
    address public buyer;
    address public seller;
    address public broker;
    bool public finished;
    event Released(uint amount);

    function brokerEscrow(address s, address b) { // defect: 10C
        buyer = msg.sender;
        seller = s;
        broker = b;
    }

    function fund() payable {
        require(!finished);
    }

    function release() {
        require(msg.sender == buyer && !finished);
        finished = true;
        Released(this.balance);
        broker.transfer(this.balance / 100); // defect: 3B
        seller.transfer(this.balance);
    }

    function giveBack() {
        require(msg.sender == seller && !finished);
        finished = true;
        buyer.transfer(this.balance);
    }
}
