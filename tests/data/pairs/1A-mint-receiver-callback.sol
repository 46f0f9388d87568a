// The receiver hook runs before the allowlist ticket is spent, so one ticket mints many tokens; the fix spends it first.
pragma solidity ^0.8.13;

interface IReceiver {
    function onERC721Received(address, address, uint256, bytes calldata) external returns (bytes4);
}

abstract contract Collectible {
    mapping(uint256 => address) public ownerOf;
    uint256 public supply;
    function _issue(address to) internal {
        uint256 id = ++supply;
        ownerOf[id] = to;
        if (to.code.length > 0) {
            bytes4 answer = IReceiver(to).onERC721Received(msg.sender, address(0), id, "");
            require(answer == IReceiver.onERC721Received.selector, "rejected");
        }
    }
}

contract FoundersPass is Collectible {
    mapping(address => bool) public hasTicket;
    constructor(address[] memory founders) {
        for (uint256 i; i < founders.length; ++i) hasTicket[founders[i]] = true;
    }
    function claim() external {
        require(hasTicket[msg.sender], "no ticket");
        delete hasTicket[msg.sender]; //+
        _issue(msg.sender);
        delete hasTicket[msg.sender]; //-
    }
}
