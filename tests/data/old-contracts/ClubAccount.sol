pragma solidity ^0.4.9;

contract ClubLogic {
    address public chair;
    uint public fee;

    function setup(address c, uint f) { // defect: 10C 6B
        chair = c;
        fee = f;
    }

    function payOut(address to, uint v) {
        if (msg.sender != chair) throw;
        if (!to.send(v)) throw;
    }
}

contract ClubAccount {
    address public chair;
    uint public fee;
    address lib;

    function ClubAccount(address _lib) {
        lib = _lib;
        chair = msg.sender;
    }

    function () payable {
        if (msg.data.length > 0) {
            if (!lib.delegatecall(msg.data)) throw; // defect: 1E
        }
    }
}
