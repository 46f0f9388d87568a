"""Suites whose cases are projects, and scripted commands that audit them."""

import csv
import shlex
import subprocess
import sys

from support.inspecting import write_files

LEDGER = """// SPDX-License-Identifier: MIT
pragma solidity ^0.8.0;

abstract contract Ledger {
    mapping(address => uint256) credit;

    function put() external payable { credit[msg.sender] += msg.value; }
}
"""
PAYS_FIRST = """        (bool paid,) = msg.sender.call{value: owed}("");
        require(paid);
        credit[msg.sender] = 0;
"""
BOOKS_FIRST = """        credit[msg.sender] = 0;
        (bool paid,) = msg.sender.call{value: owed}("");
        require(paid);
"""
VAULT = f"""// SPDX-License-Identifier: MIT
pragma solidity ^0.8.0;

import {{Ledger}} from "@books/Ledger.sol";

contract LeakyVault is Ledger {{
    uint256 calls;

    function count() external {{
        calls += 7001;
    }}

    function take() external {{
        uint256 owed = credit[msg.sender];
{PAYS_FIRST}    }}
}}
"""
CLOCK = """// SPDX-License-Identifier: MIT
pragma solidity ^0.8.0;

contract Clock {
    uint256 ticks;

    function tick() external {
        ticks += 7002;
    }
}
"""
PLACE = {"file": "src/money/LeakyVault.sol", "function": "take"}
BUG = "The vault pays a zebra before it clears the credit."


def write_project(folder, vault=VAULT, **more):
    files = {
        "foundry.toml": "",
        "remappings.txt": "@books/=lib/bookkeeping/src/\n",
        "lib/bookkeeping/src/Ledger.sol": LEDGER,
        "src/money/LeakyVault.sol": vault,
        "src/Clock.sol": CLOCK,
        "test/Exploit.t.sol": "contract ExploitOfTheVault {}",
    }
    return write_files(folder, files | more)


def write_table(folder, *rows):
    rows = [{"defect": "", "negative": ""} | row for row in rows]
    with (folder / "pairs.csv").open("w", newline="") as table:
        writer = csv.DictWriter(table, list(dict.fromkeys(key for row in rows for key in row)))
        writer.writeheader()
        writer.writerows(rows)
    return folder


def read_table(folder):
    with (folder / "pairs.csv").open(newline="") as table:
        return list(csv.DictReader(table))


def project_suite(folder, *changes):
    """One pair for each of `changes`, all of the same two folders."""
    write_project(folder / "buggy")
    write_project(folder / "mended", VAULT.replace(PAYS_FIRST, BOOKS_FIRST))
    row = {"defect": "1A", "positive": "buggy", "negative": "mended"} | PLACE
    return write_table(folder, *({"pair": f"heist{i}"} | row | one for i, one in enumerate(changes or [{}])))


FINDER = """
import json, pathlib, sys
text, rule = sys.argv[1:3]
results = [
    {"ruleId": rule, "message": {"text": "A callee can call back before " + line.strip()},
     "locations": [{"physicalLocation": {"artifactLocation": {"uri": path.resolve().as_uri()},
                                         "region": {"startLine": number}}}]}
    for path in sorted(pathlib.Path().rglob("*.*")) if path.suffix != ".toml"
    for number, line in enumerate(path.read_text().splitlines(), 1) if text in line
]
print(json.dumps({"version": "2.1.0", "runs": [{"tool": {"driver": {"name": "x"}}, "results": results}]}))
"""


def finder(text, rule="reentrancy"):
    """A command that reports each line with that text, in SARIF."""
    return shlex.join([sys.executable, "-c", FINDER, text, rule])


def git(folder, *arguments):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    done = subprocess.run(
        ["git", *identity, *arguments], cwd=folder, check=True, capture_output=True, text=True
    )
    return done.stdout.strip()


def commit(folder, message, files):
    write_files(folder, files)
    git(folder, "add", "-A")
    git(folder, "commit", "-m", message)
    return git(folder, "rev-parse", "HEAD")
