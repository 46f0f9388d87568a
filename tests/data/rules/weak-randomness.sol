pragma solidity 0.8.30;

contract Raffle {
    address[] players;
    mapping(bytes32 => address) public orders;
    address immutable oracle = msg.sender;

    function join() external payable {
        players.push(msg.sender);
    }

    function draw() external {
        payable(players[block.prevrandao % players.length]).transfer(1 ether); //~ high
    }

    function roll(uint guess) external payable {
        uint face = uint(keccak256(abi.encodePacked(block.coinbase, block.timestamp, msg.sender))) % 6; //~ high
        if (face == guess) payable(msg.sender).transfer(5 * msg.value);
    }

    // The hash is only an identifier.
    function order() external {
        orders[keccak256(abi.encode(msg.sender, block.timestamp))] = msg.sender;
    }

    // The number comes from the oracle.
    function fulfil(uint word) external {
        require(msg.sender == oracle);
        payable(players[word % players.length]).transfer(1 ether);
    }
}
