// Tokens come in for a ledger elsewhere, and a total here counts them.
pragma solidity 0.8.30;

interface IToken {
    function balanceOf(address) external view returns (uint);
    function transfer(address, uint) external returns (bool);
    function transferFrom(address, address, uint) external returns (bool);
}
interface ILedger {
    function open(address owner, uint amount) external;
    function grow(uint id, uint amount) external;
    function close(uint id, address owner) external returns (uint);
}

contract Escrow {
    IToken token;
    ILedger ledger;
    uint escrowed;
    function open(uint n) external {
        require(token.transferFrom(msg.sender, address(this), n));
        escrowed += n;
        ledger.open(msg.sender, n);
    }
    function grow(uint id, uint n) external { //~ medium
        require(token.transferFrom(msg.sender, address(this), n));
        ledger.grow(id, n);
    }
    // Nobody is credited with a gift.
    function donate(uint n) external { require(token.transferFrom(msg.sender, address(this), n)); }
    function close(uint id) external {
        uint n = ledger.close(id, msg.sender);
        escrowed -= n;
        require(token.transfer(msg.sender, n));
    }
}
