// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

contract ReferralTree {
    address public immutable founder = msg.sender;
    mapping(address => address) public sponsorOf;

    event Joined(address indexed member, address indexed sponsor, uint256 level);

    function join(address sponsor) external {
        require(!isMember(msg.sender), "Already a member");
        require(isMember(sponsor), "Unknown sponsor");
        sponsorOf[msg.sender] = sponsor;
        emit Joined(msg.sender, sponsor, levelOf(msg.sender));
    }

    function isMember(address account) public view returns (bool) {
        return account == founder || sponsorOf[account] != address(0);
    }

    function levelOf(address member) public view returns (uint256) {
        address sponsor = sponsorOf[member];
        return sponsor == address(0) ? 0 : levelOf(sponsor) + 1;
    }
}
