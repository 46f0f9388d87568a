// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

library Results {
    function digest(uint256 season, address[] calldata winners, address[] calldata runnersUp)
        internal
        pure
        returns (bytes32)
    {
        bytes memory body = abi.encodePacked(winners.length, winners, runnersUp);
        return keccak256(bytes.concat(bytes32(season), body));
    }
}

contract SeasonPrizes {
    address public immutable judge = msg.sender;
    mapping(uint256 => bytes32) public approved;
    mapping(uint256 => bool) public settled;
    mapping(address => uint256) public owed;

    receive() external payable {}

    function certify(uint256 season, bytes32 digest) external {
        require(msg.sender == judge, "Not the judge");
        approved[season] = digest;
    }

    function settle(uint256 season, address[] calldata winners, address[] calldata runnersUp) external {
        require(!settled[season], "Already settled");
        require(Results.digest(season, winners, runnersUp) == approved[season], "Not certified");
        settled[season] = true;
        for (uint256 i; i < winners.length; ++i) owed[winners[i]] += 5 ether;
        for (uint256 i; i < runnersUp.length; ++i) owed[runnersUp[i]] += 1 ether;
    }

    function collect() external {
        uint256 amount = owed[msg.sender];
        owed[msg.sender] = 0;
        (bool ok, ) = msg.sender.call{value: amount}("");
        require(ok, "Payment failed");
    }
}
