// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

contract StreetPetition {
    uint256 public constant QUORUM = 500;
    uint256 public supporters;
    mapping(address => bool) public counted;

    event Supported(address indexed resident);

    function support() external {
        require(!counted[msg.sender], "Already counted");
        counted[msg.sender] = true;
        supporters += 1;
        emit Supported(msg.sender);
    }

    function hasQuorum() external view returns (bool) {
        return supporters >= QUORUM;
    }
}
