pragma solidity 0.8.30;

interface Feed {
    function price() external view returns (uint);
}

contract Desk {
    address owner = msg.sender;
    Feed feed;
    address logic;
    address treasury;
    Feed immutable anchor;

    // The address is fixed at deployment.
    constructor(Feed chosen) {
        anchor = chosen;
    }

    function setFeed(Feed next) external {
        require(msg.sender == owner);
        feed = next;
    }

    function upgrade(address next) external {
        require(msg.sender == owner);
        logic = next;
    }

    // The treasury is paid, and none of its code is relied on.
    function setTreasury(address next) external {
        require(msg.sender == owner);
        treasury = next;
    }

    function buy() external payable {
        require(msg.value >= feed.price() + anchor.price()); //~ low
        payable(treasury).transfer(msg.value);
    }

    fallback() external {
        (bool ok,) = logic.delegatecall(msg.data); //~ low
        require(ok);
    }
}
