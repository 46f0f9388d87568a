// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

contract OrchardHarvest {
    struct Row {
        uint256 crates;
        uint256 grams;
    }

    address public immutable foreman = msg.sender;
    mapping(uint256 => Row) public rows;

    event Weighed(uint256 indexed row, uint256 grams);

    function weigh(uint256 row, uint256 grams) external {
        require(msg.sender == foreman, "Not the foreman");
        require(grams > 0 && grams <= 50_000, "Out of range");
        rows[row].crates += 1;
        rows[row].grams += grams;
        emit Weighed(row, grams);
    }

    function averageGrams(uint256 row) external view returns (uint256) {
        Row memory picked = rows[row];
        return picked.grams / picked.crates;
    }
}
