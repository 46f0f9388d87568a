// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

contract PodcastTips {
    address public immutable host = msg.sender;
    uint256 public episodes;
    mapping(uint256 => uint256) public tipsFor;

    event Published(uint256 indexed episode, string title);
    event Tipped(uint256 indexed episode, address indexed listener, uint256 amount);

    function publish(string calldata title) external {
        require(msg.sender == host, "Not the host");
        emit Published(episodes++, title);
    }

    function tip(uint256 episode) external payable {
        require(episode < episodes, "No such episode");
        tipsFor[episode] += msg.value;
        emit Tipped(episode, msg.sender, msg.value);
    }

    function collect() external {
        require(msg.sender == host, "Not the host");
        (bool ok, ) = host.call{value: address(this).balance}("");
        require(ok, "Payment failed");
    }
}
