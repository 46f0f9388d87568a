"""A comment hides what it names, and nothing else."""

import json
import tomllib

import pytest

from support.auditing import audit, serious
from support.contracts import HEAD, PUT, VAULT
from support.inspecting import write_files
from support.program import ROOT, solassay


@pytest.fixture
def project(tmp_path):
    return write_files(tmp_path, {"foundry.toml": "", "src/Vault.sol": VAULT})


def rules_in(project, *flags, **options):
    return [one["rule"] for one in audit(project, *flags, **options)["findings"]]


@pytest.mark.parametrize(
    ("comment", "left"),
    [
        ("// solassay-disable-next-line reentrancy: only wallets call this", ["write-after-call"]),
        ("/* Solassay-Disable-Next-Line 1a, 8K -- reviewed */", []),
        ("// solassay-disable-start all: reviewed", []),
        ("// slither-disable-next-line reentrancy-eth", []),
        ("// slither-disable-next-line reentrancy-benign", ["reentrancy"]),
        ("// slither-disable-next-line low-level-calls", ["reentrancy", "write-after-call"]),
        ("// solassay-disable-line reentrancy: another line", ["reentrancy", "write-after-call"]),
    ],
)
@pytest.mark.parametrize("before", ["(bool ok,)", "function take"])
def test_a_comment_suppresses(project, comment, before, left):
    write_files(project, {"src/Vault.sol": VAULT.replace(before, f"{comment}\n{before}")})
    report = audit(project, "--all")
    assert ([one["rule"] for one in report["findings"]], report["suppressed"]) == (left, 2 - len(left))


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("// solassay-disable-next-line reentrancy", "a reason"),
        ("// solassay-disable-next-line reentrance: fine", "no rule `reentrance`"),
        ("// solassay-disable reentrancy: fine", "must end in"),
        ('require(true, "// solassay-disable-next-line all: no comment");', None),
        ("// solassay-disable-start all: ends at once\n// solassay-disable-end", "no longer matches"),
    ],
)
def test_what_suppresses_nothing(project, text, warning):
    write_files(project, {"src/Vault.sol": VAULT.replace("(bool ok,)", f"{text}\n(bool ok,)")})
    report = audit(project, code=1)
    assert [warning in one["message"] for one in report["warnings"]] == ([True] if warning else [])


@pytest.mark.parametrize(
    "comment",
    [
        "// slither-disable-next-line timestamp as we forward all gas",
        "// slither-disable-next-line timestamp, reentrancy-eth",
        "// slither-disable-next-line reentrancy-no-eth,reentrancy-balance",
        "// slither-disable-next-line model",
        "// slither-disable-next-line reentrancy-eth\n// a remark in between",
        "// slither-disable-next-line reentrancy-eth\n",
        "// Slither-Disable-Next-Line reentrancy-eth",
        "/* slither-disable-next-line reentrancy-eth */",
        "gasleft(); // slither-disable-next-line reentrancy-eth",
        "// solassay-disable-next-line zero-address since all are wallets: reviewed",
        "// slither-disable-start reentrancy-eth\n// slither-disable-end reentrancy-eth",
        "// solassay-disable-start reentrancy: reviewed\n// solassay-disable-end of the hack",
    ],
)
def test_a_comment_that_does_not_name_the_finding(project, comment):
    write_files(project, {"src/Vault.sol": VAULT.replace("(bool ok,)", f"{comment}\n(bool ok,)")})
    assert rules_in(project) == ["reentrancy"]


TOKEN = "interface T { function transfer(address, uint) external returns (bool);"
TOKEN += " function transferFrom(address, address, uint) external returns (bool); }\n"
CHECKS = {
    "unchecked-lowlevel": ('n = 1; payable(msg.sender).call("");', "unchecked-call"),
    "unchecked-send": ("n = 1; payable(address(1)).send(1);", "unchecked-call"),
    "unchecked-transfer": ("n = 1; t.transferFrom(msg.sender, address(this), 1);", "unchecked-call"),
    "arbitrary-send-eth": ("payable(a).transfer(address(this).balance);", "open-withdrawal"),
    "arbitrary-send-erc20": ("require(t.transferFrom(a, msg.sender, 1));", "arbitrary-transfer-from"),
    "controlled-delegatecall": ('(bool k,) = a.delegatecall(""); require(k);', "controlled-delegatecall"),
}


@pytest.mark.parametrize("check", CHECKS)
def test_each_check_of_slithers_covers_only_its_own_kind(tmp_path, check):
    code, rule = CHECKS[check]
    others = ",".join([*(CHECKS.keys() - {check}), "unused-return", "delegatecall-loop"])
    for names, is_shown in ((check, False), (others, True)):
        source = "contract C { T t = T(address(9)); uint n; function f(address a) external {\n"
        source += f"// slither-disable-next-line {names}\n{code}\n}} }}"
        assert (rule in rules_in(write_files(tmp_path, {"C.sol": TOKEN + source}))) == is_shown


def test_the_table_of_slithers_checks_names_real_rules():
    rules = {rule["rule"] for rule in json.loads(solassay("explain", "--format", "json").stdout)["rules"]}
    for named in tomllib.loads((ROOT / "data/slither-comments.toml").read_text()).values():
        assert {one.split(":")[0] for one in ([named] if isinstance(named, str) else named)} <= rules


def test_slither_takes_a_comment_above_the_late_write_or_the_inner_function(project):
    comment = "// slither-disable-next-line reentrancy-eth\n"
    inner = VAULT.replace(
        "function take() external", "function t() external { take(); }\nfunction take() private"
    )
    for source, before in ((VAULT, "credit[msg.sender] = 0"), (inner, "function take")):
        write_files(project, {"src/Vault.sol": source.replace(before, comment + before)})
        assert rules_in(project) == []


def test_a_comment_on_one_payment_leaves_the_other(tmp_path):
    source = """contract C { receive() external payable {}
        function f(uint a, uint b) external {
            // solassay-disable-next-line open-withdrawal: a faucet
            payable(msg.sender).transfer(a);
            payable(msg.sender).transfer(b);
        } }"""
    report = audit(write_files(tmp_path, {"C.sol": source}))
    assert ([one["path"][-1]["line"] for one in report["findings"]], report["suppressed"]) == ([5], 1)


def test_a_comment_on_a_header_does_not_cover_a_block(project):
    source = (
        HEAD
        + PUT
        + """function take() external {
        // solassay-disable-next-line reentrancy: only the condition
        if (gasleft() > 1) {
            (bool ok,) = msg.sender.call{value: credit[msg.sender]}("");
            require(ok);
        }
        credit[msg.sender] = 0; } }"""
    )
    assert rules_in(write_files(project, {"src/Vault.sol": source})) == ["reentrancy"]


@pytest.mark.parametrize("start", ["solassay-disable-start all: reviewed", "slither-disable-start all"])
def test_a_range_without_an_end_stops_with_its_contract(project, start):
    second = VAULT.partition("\n")[2].replace("Vault", "Second")
    write_files(project, {"src/Vault.sol": f"// {start}\ninterface I {{}}\n{VAULT}{second}"})
    report = audit(project)
    assert [one["contract"] for one in report["findings"]] == ["Second"]
    assert "ends with `Vault`" in report["warnings"][0]["message"]


def test_an_end_closes_only_what_it_names(project):
    comments = "// solassay-disable-start reentrancy, 8K: reviewed\n// solassay-disable-end 8K\n"
    write_files(project, {"src/Vault.sol": VAULT.replace("(bool ok,)", comments + "(bool ok,)")})
    assert [rule for rule, _, _ in serious(project, "--all")] == ["write-after-call"]
