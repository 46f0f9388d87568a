// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

contract PostageTable {
    uint256 private constant LETTER = 95;
    uint256 private constant PARCEL = 420;

    function postage(uint256 grams) external pure returns (uint256) {
        require(grams > 0 && grams <= 2000, "Out of range");
        if (isLetter(grams)) {
            return LETTER;
        } else {
            return PARCEL + grams;
        }
    }

    function isLetter(uint256 grams) private pure returns (bool) {
        return grams <= 100;
    }
}
