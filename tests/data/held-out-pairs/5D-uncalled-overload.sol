// One overload is public though only its sibling is called internally; the fix makes it external.
pragma solidity 0.6.12;

contract Archive {
    mapping(bytes32 => address) public filedBy;
    event Filed(bytes32 indexed digest);

    function file(bytes32 digest) public {
        require(filedBy[digest] == address(0), "filed");
        filedBy[digest] = msg.sender;
        emit Filed(digest);
    }
}

contract CourtArchive is Archive {
    function fileText(string calldata text) external {
        file(keccak256(bytes(text)));
    }

    function file(bytes32[] memory digests, bytes32 docket) public { //-
    function file(bytes32[] calldata digests, bytes32 docket) external { //+
        for (uint256 i = 0; i < digests.length; i++) {
            file(keccak256(abi.encode(docket, digests[i])));
        }
    }
}
