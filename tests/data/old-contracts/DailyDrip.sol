pragma solidity ^0.4.24;

contract DailyDrip {
    struct Dep { address who; uint amount; }
    Dep[] deps;
    uint public lastPaid;
    address public promo = msg.sender;

    function () external payable {
        if (msg.value == 0) {
            payAll();
            return;
        }
        require(msg.value >= 0.01 ether);
        deps.push(Dep(msg.sender, msg.value));
    }

    // 4% every 6000 blocks, forever
    function payAll() internal {
        require(block.number > lastPaid + 6000);
        lastPaid = block.number;
        uint n = deps.length;
        uint i;
        while (i < n) { // defect: 4C
            Dep memory d = deps[i++];
            if (address(this).balance < d.amount / 25) break;
            d.who.transfer(d.amount / 25); // defect: 4D 3B
        }
    }

    function investors() public view returns (uint) { return deps.length; }
}
