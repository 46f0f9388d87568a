// The only pragma selects the ABI coder and no version is given; the fix adds a pinned version.
pragma solidity 0.8.39; //+
pragma abicoder v2;

contract Mirrors {
    struct Release { bytes32 checksum; string url; }
    mapping(address => Release[]) private releases;
    event Published(address indexed author, uint256 number);

    function publish(bytes32 checksum, string calldata url) external {
        require(checksum != bytes32(0), "no checksum");
        releases[msg.sender].push(Release(checksum, url));
        emit Published(msg.sender, releases[msg.sender].length);
    }

    function latest(address author) external view returns (Release memory) {
        Release[] storage all = releases[author];
        require(all.length > 0, "no release");
        return all[all.length - 1];
    }

    function count(address author) external view returns (uint256) {
        return releases[author].length;
    }
}
