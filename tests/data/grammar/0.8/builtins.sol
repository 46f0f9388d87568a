// Every global name and built-in member.
pragma solidity ^0.8.26;

interface Token { function send(uint) external; function balance() external returns (bool); }
library Outside { function run(uint) external {} }
contract Small { uint public count; }

contract Builtins {
    enum Level { Low, High }
    error Fault(uint);
    event Done();

    function globals() external payable {
        (block.basefee, block.blobbasefee, block.chainid, block.coinbase, block.difficulty);
        (block.gaslimit, block.number, block.prevrandao, block.timestamp, blockhash(0), blobhash(0));
        (msg.data[1:], msg.sender, msg.sig, msg.value, tx.gasprice, tx.origin, gasleft());
        (addmod(1, 2, 3), mulmod(1, 2, 3), sha256(""), ripemd160(""), ecrecover(keccak256(""), 0, 0, 0));
        require(msg.value > 0, Fault(1));
        selfdestruct(block.coinbase);
    }

    function addresses(address payable who, Token token) external {
        (who.balance, who.code.length, who.codehash, who.send(1), token.balance(), address(Outside));
        who.transfer(1);
        token.send(1);
        who.call{value: 1, gas: 2}("");
        who.delegatecall{gas: 2}("");
        who.staticcall("");
    }

    function coding(Small small) external view {
        abi.encode();
        abi.encode(1, -1, "a", Level.Low, [1, 2]);
        abi.encodePacked(uint8(1), "a", small);
        abi.encodeWithSelector(Token.send.selector, 1);
        abi.encodeWithSignature("f()");
        abi.encodeCall(Token.send, 1);
        abi.encodeCall(Token.send, (1));
        abi.encodeCall(small.count, ());
        bytes.concat();
        string.concat("a", unicode"b");
    }

    function reflection(Small small) external view {
        (type(Small).name, type(Small).creationCode, type(Small).runtimeCode, type(Outside).name);
        (type(Token).interfaceId, type(int8).min, type(uint).max, type(Level).min, type(Builtins.Level).max);
        (Fault.selector, Done.selector, Outside.run.selector, small.count.selector, small.count.address);
        (this.globals.selector, Builtins.globals.selector, this.globals == this.globals);
    }
}
