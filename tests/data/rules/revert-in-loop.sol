pragma solidity 0.8.30;

interface Listener {
    function notify() external;
}

contract Club {
    mapping(address => uint) held;
    address[] members;

    function join() external payable {
        members.push(msg.sender);
    }

    function refund() external {
        for (uint i; i < members.length; i++) {
            (bool ok,) = members[i].call{value: 1 ether}(""); //~ medium
            require(ok);
        }
    }

    function announce() external {
        for (uint i; i < members.length; i++) {
            Listener(members[i]).notify(); //~ medium
        }
    }

    // A failed payment is recorded and skipped.
    function refundOrCredit() external {
        for (uint i; i < members.length; i++) {
            if (!payable(members[i]).send(1 ether)) held[members[i]] += 1 ether;
        }
    }

    // Nobody is called.
    function credit() external {
        for (uint i; i < members.length; i++) held[members[i]] += 1 ether;
    }
}
