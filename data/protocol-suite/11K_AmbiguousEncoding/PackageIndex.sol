// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

contract PackageIndex {
    struct Package {
        address publisher;
        bytes32 digest;
    }

    mapping(string => address) public scopeHolder;
    mapping(bytes32 => Package) private packages;

    event Published(bytes32 indexed id, bytes32 digest);

    function reserve(string calldata scope) external {
        require(bytes(scope).length > 0 && scopeHolder[scope] == address(0), "Not available");
        scopeHolder[scope] = msg.sender;
    }

    function publish(string calldata scope, string calldata name, bytes32 digest) external {
        require(msg.sender == scopeHolder[scope], "Not the holder");
        bytes32 id = idOf(scope, name);
        packages[id] = Package(msg.sender, digest);
        emit Published(id, digest);
    }

    function resolve(string calldata scope, string calldata name) external view returns (Package memory) {
        return packages[idOf(scope, name)];
    }

    function idOf(string calldata scope, string calldata name) public pure returns (bytes32) {
        return keccak256(abi.encodePacked(scope, name));
    }
}
