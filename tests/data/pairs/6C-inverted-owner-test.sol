// onlyOwner admits everyone but the owner, and guards selfdestruct; the fix turns the test round.
pragma solidity ^0.8.4;

abstract contract Retirable {
    address public immutable owner = msg.sender;
    error NotOwner();
    modifier onlyOwner() {
        if (msg.sender == owner) revert NotOwner(); //-
        if (msg.sender != owner) revert NotOwner(); //+
        _;
    }
    function retire(address payable heir) external onlyOwner {
        _teardown(heir);
    }
    function _teardown(address payable heir) private {
        selfdestruct(heir);
    }
}

contract Subscriptions is Retirable {
    mapping(address => uint256) public periods;
    function subscribe(uint256 count) external payable {
        require(msg.value == count * 0.01 ether, "wrong price");
        periods[msg.sender] += count;
    }
}
