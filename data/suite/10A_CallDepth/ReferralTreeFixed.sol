// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

contract ReferralTree {
    address public immutable founder = msg.sender;
    mapping(address => address) public sponsorOf;
    mapping(address => uint256) private levels;

    event Joined(address indexed member, address indexed sponsor, uint256 level);

    function join(address sponsor) external {
        require(!isMember(msg.sender), "Already a member");
        require(isMember(sponsor), "Unknown sponsor");
        sponsorOf[msg.sender] = sponsor;
        levels[msg.sender] = levels[sponsor] + 1;
        emit Joined(msg.sender, sponsor, levelOf(msg.sender));
    }

    function isMember(address account) public view returns (bool) {
        return account == founder || sponsorOf[account] != address(0);
    }

    function levelOf(address member) public view returns (uint256) {
        return levels[member];
    }
}
