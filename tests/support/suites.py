"""Suites made for one test."""

import csv
import shutil

from support.auditing import split_pairs
from support.program import BUNDLED_SUITE, ROOT

VULNERABLE = """// SPDX-License-Identifier: MIT
pragma solidity ^0.8.0;

// Pays before it books.
contract LeakyVault {
    mapping(address => uint256) credit;
    uint256 constant SERIAL = NUMBER;

    function put() external payable { credit[msg.sender] += msg.value; }

    function take() external {
        uint256 owed = credit[msg.sender];
        (bool paid,) = msg.sender.call{value: owed}("");
        require(paid, "payment failed");
        credit[msg.sender] = 0;
    }
}
"""
BOOKING = "        credit[msg.sender] = 0;\n"
FIXED = VULNERABLE.replace(BOOKING, "").replace("        (bool", BOOKING + "        (bool")


def pays_first(prompt):
    return prompt.index(".call{") < prompt.index("] = 0;")


def make_suite(folder, pairs=2, defect="1A", positive=VULNERABLE, negative=FIXED):
    """Pair N is the two texts with N in place of NUMBER."""
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / "pairs.csv").open("w", newline="") as table:
        rows = csv.writer(table, lineterminator="\n")
        rows.writerow(["pair", "defect", "positive", "negative"])
        for number in range(pairs):
            names = f"Case{number}.sol", f"Case{number}Fixed.sol"
            rows.writerow([f"Case{number}", defect, *names])
            for name, text in zip(names, (positive, negative), strict=True):
                (folder / name).write_text(text.replace("NUMBER", str(number)))
    return folder


def varied_suite(folder):
    """The bundled pairs and the development pairs, as one suite of over 200 files."""
    shutil.copytree(BUNDLED_SUITE, folder)
    with (folder / "pairs.csv").open("a", newline="") as table:
        csv.writer(table, lineterminator="\n").writerows(
            [pair.name, pair.defect, pair.positive, pair.negative, "", ""]
            for pair in split_pairs(ROOT / "tests/data/pairs", folder)
        )
    return folder
