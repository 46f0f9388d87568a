// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

contract ChessLadder {
    uint256 private constant WIN = 3;
    address private immutable referee = msg.sender;
    mapping(address => uint256) private points;

    event Won(address indexed player);

    error NotReferee();
    error NoPlayer();

    function record(address winner) public {
        if (msg.sender != referee) revert NotReferee();
        if (winner == address(0)) revert NoPlayer();
        points[winner] += WIN;
        emit Won(winner);
    }

    function pointsOf(address player) public view returns (uint256) {
        return points[player];
    }
}
