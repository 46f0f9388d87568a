// The metadata library builds JSON from single-quoted pieces; the fix escapes the quotes in double-quoted ones.
pragma solidity 0.8.39;

library Json {
    function field(string memory key, string memory value) internal pure returns (string memory) {
        return string.concat('"', key, '":"', value, '"'); //-
        return string.concat("\"", key, "\":\"", value, "\""); //+
    }
}

contract WineLabels {
    struct Label { string estate; string vintage; }
    Label[] private labels;
    address public immutable cellar = msg.sender;

    function add(string calldata estate, string calldata vintage) external {
        require(msg.sender == cellar, "cellar's call only");
        labels.push(Label(estate, vintage));
    }

    function describe(uint256 id) external view returns (string memory) {
        Label storage l = labels[id];
        return string.concat("{", Json.field("estate", l.estate), ",", Json.field("vintage", l.vintage), "}");
    }
}
