pragma solidity ^0.4.16;

contract ERC20 { function transfer(address to, uint v) returns (bool); }

contract TokenKiosk {
    address public seller;
    ERC20 public token;
    uint public weiPerToken;
    event Sale(address to, uint n);

    function TokenKiosk(address t, uint p) {
        seller = msg.sender;
        token = ERC20(t);
        weiPerToken = p;
    }

    function reprice(uint p) {
        require(msg.sender == seller && p > 0);
        weiPerToken = p;
    }

    function buy() payable {
        uint n = msg.value / weiPerToken; // defect: 2B
        require(token.transfer(msg.sender, n));
        Sale(msg.sender, n);
    }

    function takings(address to) {
        require(tx.origin == seller); // defect: 6A
        to.transfer(this.balance);
    }
}
