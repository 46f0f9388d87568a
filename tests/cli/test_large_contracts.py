"""Contracts whose calls multiply are analysed whole, and what they share is reported once."""

from support.auditing import audit

START = """pragma solidity 0.8.26;
contract C {
address immutable admin = msg.sender;
mapping(uint => uint) sums;
function f0(uint x) internal { require(x > 0); sums[x] += 1; }
"""
OPEN = "function end() external { selfdestruct(payable(msg.sender)); }\n}\n"


def rules_of(tmp_path, source):
    (tmp_path / "C.sol").write_text(source)
    report = audit(tmp_path)
    assert report["complete"]
    return [one["rule"] for one in report["findings"]]


def test_a_diamond_of_20_levels(tmp_path):
    levels = [f"function f{n + 1}(uint x) internal {{ f{n}(x); f{n}(x + 1); }}\n" for n in range(20)]
    run = "function run(uint x) external { require(msg.sender == admin); f20(x); }\n"
    assert rules_of(tmp_path, START + "".join(levels) + run + OPEN) == ["open-selfdestruct"]


def test_300_entry_points_over_20_helpers(tmp_path):
    helpers = [f"function f{n + 1}(uint x) internal {{ sums[x + {n}] += x; f{n}(x); }}\n" for n in range(19)]
    entries = [
        f"function e{n}(uint x) external {{ require(msg.sender == admin); f19(x + {n}); }}\n"
        for n in range(300)
    ]
    assert rules_of(tmp_path, START + "".join(helpers + entries) + OPEN) == ["open-selfdestruct"]


def test_a_call_that_14_entry_points_reach_is_one_finding(tmp_path):
    helper = "function run(address code) internal { (bool ok,) = code.delegatecall(hex'00'); require(ok); }\n"
    entries = [f"function e{n}(address code) external {{ run(code); }}\n" for n in range(14)]
    (tmp_path / "C.sol").write_text(START + helper + "".join(entries) + "}")
    [finding] = audit(tmp_path)["findings"]
    assert finding["rule"] == "controlled-delegatecall"
    assert sum(note["message"].startswith("also through") for note in finding["notes"]) == 13
