"""`audit --since` without a model, `--rule`, `--exclude`, and what no longer matches a finding."""

import pytest

from support.auditing import audit, serious
from support.contracts import SAVINGS, swapped
from support.git import commit_files, git
from support.inspecting import write_files
from support.program import solassay

LEAKY = swapped(SAVINGS)
OPEN = SAVINGS.replace("external onlyOwner", "external")
BASE = """pragma solidity 0.8.30;
abstract contract Owned {
    address owner = msg.sender;
    modifier onlyOwner() { require(msg.sender == owner); _; }
}
"""
HEIR = """pragma solidity 0.8.30;
import "./Owned.sol";
contract Till is Owned {
    receive() external payable {}
    function close(address payable to) external onlyOwner { to.transfer(address(this).balance); }
}
"""


def changes(report):
    return [(one["change"], one["contract"], one["function"]) for one in report["since"]["changes"]]


def test_only_the_findings_that_a_change_brings_are_shown_and_fail(tmp_path):
    commit_files(tmp_path, {"A.sol": LEAKY})
    report = audit(tmp_path, "--since", "main", code=0)
    assert (report["findings"], changes(report), report["since"]["older_findings"] > 0) == ([], [], True)
    write_files(tmp_path, {"A.sol": "\n\n// Moved.\n" + swapped(OPEN)})
    report = audit(tmp_path, "--since", "main", code=1)
    assert [one["rule"] for one in report["findings"]] == ["open-withdrawal"]
    assert changes(report) == [("guard", "Savings", "close")]
    assert "it was for `owner`, and is now for anyone" in report["since"]["changes"][0]["message"]
    for form in ("text", "md", "html"):
        assert (
            "and is now for anyone"
            in solassay("audit", "--since=main", "--format", form, cwd=tmp_path, code=1).stdout
        )


def test_a_finding_in_a_file_that_the_change_did_not_touch(tmp_path):
    commit_files(tmp_path, {"src/Owned.sol": BASE, "src/Till.sol": HEIR})
    write_files(tmp_path, {"src/Owned.sol": BASE.replace("require(msg.sender == owner); ", "")})
    assert serious(tmp_path, "--since", "HEAD") == [("open-withdrawal", "src/Till.sol", 5)]
    assert serious(tmp_path / "src", "Till.sol", "--since", "HEAD") == [("open-withdrawal", "Till.sol", 5)]


def test_a_moved_file_and_a_renamed_parameter_bring_nothing_but_a_copy_does(tmp_path):
    checked = LEAKY.replace("{ to.transfer", "{ require(to != address(0)); to.transfer")
    commit_files(tmp_path, {"A.sol": checked})
    git(tmp_path, "mv", "A.sol", "B.sol")
    write_files(
        tmp_path,
        {"B.sol": checked.replace(" to)", " heir)").replace("(to ", "(heir ").replace(" to.", " heir.")},
    )
    report = audit(tmp_path, "--since", "main", code=0)
    assert (report["findings"], changes(report)) == ([], [])
    write_files(tmp_path, {"C.sol": LEAKY.replace("Savings", "Copy")})
    report = audit(tmp_path, "--since", "main", code=1)
    assert [one["rule"] for one in report["findings"]] == ["reentrancy"]
    assert {change for change, _, _ in changes(report)} == {"added"}


def test_a_baseline_does_not_cover_a_new_copy_of_what_the_commit_had(tmp_path):
    commit_files(tmp_path, {"A.sol": LEAKY})
    solassay("audit", "--write-baseline", cwd=tmp_path)
    write_files(tmp_path, {"B.sol": LEAKY.replace("Savings", "Copy")})
    assert serious(tmp_path, "--since", "main", "--baseline", "solassay-baseline.json") == [
        ("reentrancy", "B.sol", 9)
    ]


def test_entry_points_and_checks_that_come_and_go(tmp_path):
    commit_files(
        tmp_path, {"A.sol": SAVINGS, "B.sol": "contract Gone { uint x; function f() public { x = 1; } }"}
    )
    (tmp_path / "B.sol").unlink()
    changed = SAVINGS.replace("function put()", "function pay()").replace(
        "uint256 owed", "require(block.number > 9); uint256 owed"
    )
    write_files(tmp_path, {"A.sol": changed})
    report = audit(tmp_path, "--since", "main")
    assert set(changes(report)) == {
        ("added", "Savings", "pay"),
        ("removed", "Savings", "put"),
        ("guard", "Savings", "take"),
        ("removed", "Gone", None),
    }
    assert any("it now checks `9 < block.number`" in one["message"] for one in report["since"]["changes"])


def test_an_installed_package_is_as_it_was_until_its_own_version_changes(tmp_path):
    manifest = '{\n"dependencies": {\n"owned": "1.0.0"MORE\n}\n}\n'
    files = {
        "package.json": manifest.replace("MORE", ""),
        ".gitignore": "node_modules",
        "node_modules/owned/Owned.sol": BASE,
        "Till.sol": HEIR.replace("./", "owned/").replace("external onlyOwner", "external"),
    }
    commit_files(tmp_path, files)
    write_files(tmp_path, {"package.json": manifest.replace("MORE", ',\n"prettier": "3.0.0"')})
    assert audit(tmp_path, "--since", "main", code=0)["since"]["complete"]
    write_files(tmp_path, {"package.json": manifest.replace('1.0.0"MORE', '2.0.0"')})
    assert not audit(tmp_path, "--since", "main")["since"]["complete"]


def test_a_commit_without_sources_and_one_that_is_not_there(tmp_path):
    commit_files(tmp_path, {"README.md": "Soon."})
    write_files(tmp_path, {"src/A.sol": LEAKY})
    assert serious(tmp_path, "--since", "main") == [("reentrancy", "src/A.sol", 9)]
    assert "no commit `next`" in solassay("audit", "--since", "next", cwd=tmp_path, code=2).stderr


def test_rule_wins_over_the_settings_and_shows_its_own_severity(tmp_path):
    write_files(tmp_path, {"A.sol": swapped(OPEN), "solassay.toml": '[rules]\nreentrancy = "off"'})
    assert serious(tmp_path, "--rule", "Reentrancy") == [("reentrancy", "A.sol", 9)]
    report = audit(tmp_path, "--rule", "unstated-visibility", "--rule", "1A")
    assert {one["rule"] for one in report["findings"]} >= {"reentrancy", "unstated-visibility"}
    assert {"reason": "rule-off", "name": "open-withdrawal", "files": None} in report["left_out"]
    assert (
        "the nearest is `reentrancy`" in solassay("audit", "--rule", "rentrancy", cwd=tmp_path, code=2).stderr
    )


@pytest.mark.parametrize(
    "pattern", ["src/old", "./src/old/", "old", "src/old/*", "**/B.sol", "B.sol", "*/B.*"]
)
def test_exclude(tmp_path, pattern):
    write_files(tmp_path, {"src/A.sol": LEAKY, "src/old/B.sol": LEAKY.replace("Savings", "Old")})
    for paths in ([], ["src/A.sol", "src/old/B.sol"]):
        report = audit(tmp_path, *paths, "--exclude", pattern)
        assert [one["file"] for one in report["findings"]] == ["src/A.sol"]
        assert report["left_out"] == [{"reason": "excluded", "name": "src/old/B.sol", "files": 1}]


def test_a_suppression_that_matches_nothing_is_reported_if_its_rule_ran(tmp_path):
    def commented(text):
        return text.replace("(bool ok", "// solassay-disable-next-line reentrancy, overflow: known\n(bool ok")

    def warned(*flags, **options):
        return [one["message"].split("`")[1] for one in audit(tmp_path, *flags, **options)["warnings"]]

    write_files(tmp_path, {"A.sol": commented(LEAKY)})
    assert warned() == ["overflow"]
    write_files(tmp_path, {"A.sol": commented(SAVINGS)})
    assert (warned(code=0), warned("--rule", "reentrancy")) == (["overflow", "reentrancy"], ["reentrancy"])
    write_files(tmp_path, {"B.sol": "contract {"})
    assert warned(code=3) == []


def test_a_baseline_entry_that_matches_nothing_is_reported_if_it_was_sought(tmp_path):
    write_files(tmp_path, {"A.sol": LEAKY, "B.sol": OPEN.replace("Savings", "Open")})
    solassay("audit", "--write-baseline", cwd=tmp_path)
    flags = ("--baseline", "solassay-baseline.json")
    assert audit(tmp_path, *flags)["stale_in_baseline"] == []
    write_files(tmp_path, {"A.sol": SAVINGS})
    stale = {"file": "A.sol", "contract": "Savings", "function": "take", "rule": "reentrancy"}
    assert stale in audit(tmp_path, *flags, code=0)["stale_in_baseline"]
    assert "`reentrancy` in `take` no longer matches" in solassay("audit", *flags, cwd=tmp_path).stdout
    assert audit(tmp_path, "B.sol", *flags)["stale_in_baseline"] == []
    assert audit(tmp_path, "--rule", "overflow", *flags)["stale_in_baseline"] == []


def test_operands_in_another_order_and_a_named_file_that_moved_bring_nothing(tmp_path):
    either = LEAKY.replace("msg.sender == owner", "msg.sender == owner || credit[owner] == 7")
    commit_files(tmp_path, {"foundry.toml": "", "src/A.sol": either, "src/Other.sol": BASE})
    (tmp_path / "src/A.sol").unlink()
    write_files(
        tmp_path, {"src/B.sol": LEAKY.replace("msg.sender == owner", "7==credit[owner]||owner==msg.sender")}
    )
    report = audit(tmp_path, "src/B.sol", "--since", "main", code=0)
    assert (report["findings"], changes(report)) == ([], [])
