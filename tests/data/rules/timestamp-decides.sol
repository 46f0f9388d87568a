pragma solidity 0.8.30;

contract Game {
    uint deadline = block.timestamp + 7 days;
    address[] players;
    address public winner;

    function join() external payable {
        // A deadline of days does not turn on seconds.
        require(block.timestamp < deadline);
        players.push(msg.sender);
    }

    function hit() external {
        require(block.timestamp == deadline); //~ low
        payable(msg.sender).transfer(1 ether);
    }

    function draw() external {
        payable(players[block.timestamp % players.length]).transfer(1 ether); //~ low
    }

    // The time is only reported.
    function secondOfDay() external view returns (uint) {
        return block.timestamp % 1 days;
    }
}
