pragma solidity ^0.4.12;

contract SixSides {
    address boss;
    uint public maxBet = 1 ether;
    uint nonce;
    event Rolled(address player, uint guess, uint face);

    function SixSides() payable { boss = msg.sender; }

    function rnd(uint m) private returns (uint) {
        nonce++;
        return uint(sha3(block.blockhash(block.number - 1), nonce)) % m; // defect: 2C
    }

    function roll(uint guess) payable {
        if (msg.value > maxBet || guess < 1 || guess > 6) throw;
        var face = rnd(6) + 1;
        Rolled(msg.sender, guess, face);
        if (face == guess)
            msg.sender.send(msg.value * 5); // defect: 3A
    }

    function bank(uint v) {
        if (msg.sender != boss) throw;
        boss.transfer(v);
    }

    function () payable {
    }
}
