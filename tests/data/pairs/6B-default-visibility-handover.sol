// The ownership helper has no visibility and so is public; the fix declares it private.
pragma solidity ^0.4.19;

contract Claimable {
    address public boss = msg.sender;
    address public nominee;
    modifier restricted() {
        require(msg.sender == boss);
        _;
    }
    function nominate(address next) public restricted { nominee = next; }
    function accept() public {
        require(msg.sender == nominee);
        handOver(nominee);
    }
    function handOver(address next) { //-
    function handOver(address next) private { //+
        boss = next;
        nominee = address(0);
    }
}

contract Whitelist is Claimable {
    mapping(address => uint256) public cap;
    function setCap(address buyer, uint256 amount) public restricted {
        cap[buyer] = amount;
    }
}
