// Metadata pieces are single-quoted; the fix uses escaped double quotes.
pragma solidity 0.8.39;

library Json {
    function named(string memory title) internal pure returns (string memory) {
        return string.concat('{"name":"', title, '"}'); //-
        return string.concat("{\"name\":\"", title, "\"}"); //+
    }
}

contract Editions {
    address public immutable artist = msg.sender;
    mapping(uint256 => string) private titles;

    function publish(uint256 id, string calldata title) external {
        require(msg.sender == artist, "artist");
        titles[id] = title;
    }

    function uri(uint256 id) external view returns (string memory) {
        return Json.named(titles[id]);
    }
}
