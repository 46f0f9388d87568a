// SPDX-License-Identifier: MIT
pragma solidity 0.4.26;

contract DeedNotary {
    mapping(bytes32 => uint256) public notarisedAt;

    event Notarised(bytes32 indexed digest, address indexed party);

    function notarise(bytes32 deed) external {
        var digest = sha3(abi.encodePacked(msg.sender, deed));
        if (notarisedAt[digest] != 0) throw;
        notarisedAt[digest] = now;
        emit Notarised(digest, msg.sender);
    }

    function isNotarised(bytes32 digest) external view returns (bool) {
        return notarisedAt[digest] != 0;
    }
}
