// The internal payout helper is never reached, so bonds stay locked; the fix calls it on exit.
pragma solidity 0.8.39;

abstract contract Custody {
    mapping(address => uint256) public bond;

    function _lock(address who) internal {
        bond[who] += msg.value;
    }

    function _release(address who) internal {
        uint256 amount = bond[who];
        bond[who] = 0;
        (bool ok, ) = who.call{value: amount}("");
        require(ok, "release");
    }
}

contract Validators is Custody {
    mapping(address => bool) public active;

    function join() external payable {
        require(msg.value >= 1 ether, "bond");
        active[msg.sender] = true;
        _lock(msg.sender);
    }

    function exit() external {
        require(active[msg.sender], "inactive");
        active[msg.sender] = false;
        _release(msg.sender); //+
    }
}
