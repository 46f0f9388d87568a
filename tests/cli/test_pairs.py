"""`pairs mutate` and `pairs git` on small projects."""

import difflib
import re
import shlex

import pytest

from support.inspecting import write_files
from support.program import ROOT, counts, solassay
from support.projects import BOOKS_FIRST, CLOCK, PAYS_FIRST, VAULT, commit, git, read_table, write_project
from support.reviewing import script

POOL = (ROOT / "tests/data/mutable.sol").read_text()


def files_in(folder):
    return {str(path.relative_to(folder)): path.read_text() for path in folder.rglob("*") if path.is_file()}


def mutate(tmp_path, *flags, name="suite", text=POOL, **options):
    project = write_files(tmp_path / "project", {"foundry.toml": "", "src/Pool.sol": text})
    done = solassay("pairs", "mutate", "--out", tmp_path / name, *flags, cwd=project, **options)
    return tmp_path / name if done.returncode == 0 else done


def changes(suite, row):
    sides = [(suite / row[side] / row["file"]).read_text().splitlines() for side in ("negative", "positive")]
    return [
        line[0] + line[1:].strip() for line in difflib.ndiff(*sides) if line[0] in "+-" and line[1:].strip()
    ]


@pytest.mark.parametrize(
    ("function", "defect", "wanted"),
    [
        ("setKeeper", "6B", "+function setKeeper(address to) external {"),
        ("close", "6C", "+function close() external {"),
        ("run", "1E", "+function run(address code) external {"),
        ("sweep", "6D", "-require(msg.sender == owner);"),
        ("sweep", "6A", "+require(tx.origin == owner);"),
        ("start", "11I", "+function start(Token asset, Feed prices) external {"),
        ("claim", "1A", "+function claim() external {"),
        ("take", "1A", "+credit[msg.sender] = 0;"),
        ("put", "11F", "-credit[msg.sender] += msg.value;"),
        ("setKeeper", "9A", "-error ZeroAddress();"),
        ("setKeeper", "8L", "-event Moved(address to);"),
        ("pay", "3A", "+token.transfer(to, amount);"),
        ("pay", "7A", "+unchecked {"),
        ("borrow", "1D", "-require(amount < total);"),
        ("borrow", "8B", "+require(amount <= total);"),
        ("borrow", "11E", "+loan.debt = Rounding.divDown(amount * total / 1000, 3);"),
        ("borrow", "7C", "+loan.debt = Rounding.divUp((amount / 1000) * total, 3);"),
        ("borrow", "8A", "+loan.due = uint64(due);"),
        ("borrow", "11F", "+Loan memory loan = loans[msg.sender];"),
        ("price", "11B", "-require(block.timestamp - updated < 1 days);"),
        ("move", "6E", "+bytes32 digest = keccak256(abi.encode(to, amount, nonces[from]++));"),
        ("move", "8B", "+credit[from] += amount;"),
        ("move", "11J", "+credit[to] -= amount;"),
        ("idOf", "11K", "+return keccak256(abi.encodePacked(name, symbol));"),
    ],
)
def test_each_way_to_plant_a_defect(tmp_path, function, defect, wanted):
    suite = mutate(tmp_path, "--count", 1000)
    rows = [row for row in read_table(suite) if row["function"].startswith(f"Pool.{function}(")]
    assert any(wanted in changes(suite, row) for row in rows if row["defect"] == defect)


def test_nothing_is_planted_that_does_not_matter_or_leaves_a_trace(tmp_path):
    suite = mutate(tmp_path, "--count", 1000)
    everything = [changes(suite, row) for row in read_table(suite)]
    # A lock around no call, and checks whose variables would be left unused.
    for needless in ("+function put() external payable {", "-require(paid);", "-require(done);"):
        assert [needless] not in [[line for line in lines if line[0] == needless[0]] for lines in everything]
    for text in files_in(suite).values():
        assert not re.search(
            r"\n\n\n|\{\n\n|;\n\n *(?!function|modifier|constructor|interface)\w| \n|///|Each function", text
        )


def test_a_seed_gives_one_suite_that_bench_scores_as_development(run, tmp_path):
    first, again, other = (
        mutate(tmp_path, "--count", 20, "--seed", seed, name=name)
        for name, seed in zip("abc", (1, 1, 2), strict=True)
    )
    assert files_in(first) == files_in(again) != files_in(other)
    assert len({row["defect"] for row in read_table(first)}) >= 15
    run.bench("--suite", first, "--tool", "native")
    assert (run.row()["development"], run.row()["failed"]) == (True, 0)
    assert run.row()["tp"] > run.row()["fp"]
    assert "clusters" in solassay("report", run.folder, "--full").stdout


def test_check_records_what_the_tests_notice_and_leaves_the_project_alone(tmp_path):
    guard = shlex.quote("require(msg.sender == owner);")
    tests = f"touch ran; grep -qF {guard} src/Pool.sol && ! grep -q tx.origin src/Pool.sol"
    suite = mutate(tmp_path, "--count", 20, "--check", tests)
    assert {(row["mutation"] == "origin", row["tests"]) for row in read_table(suite)} == {
        (True, "noticed"),
        (False, "missed"),
    }
    assert files_in(tmp_path / "project") == {"foundry.toml": "", "src/Pool.sol": POOL}


def test_what_mutate_refuses(tmp_path):
    assert "fail with no mutant" in mutate(tmp_path, "--count", 1, "--check", "false", code=2).stderr
    assert "Pool.sol:" in mutate(tmp_path, "--count", 1, text=POOL + "contract B is Gone {}", code=2).stderr
    assert "no defect can be planted" in mutate(tmp_path, "--count", 1, text="contract A {}", code=2).stderr
    assert not (tmp_path / "suite").exists()
    before = files_in(mutate(tmp_path, "--count", 1))
    assert "not an empty folder" in mutate(tmp_path, "--count", 2, code=2).stderr
    assert files_in(tmp_path / "suite") == before


@pytest.fixture
def history(tmp_path):
    project = write_project(tmp_path / "project", **{".gitignore": "lib\n"})
    git(project, "init")
    commit(project, "Start", {})
    git(project, "tag", "start")
    commit(project, "Explain the clock", {"src/Clock.sol": "// It ticks.\n" + CLOCK})
    fix = {"src/money/LeakyVault.sol": VAULT.replace(PAYS_FIRST, BOOKS_FIRST)}
    commit(project, 'Stop the zebra\n\nIt could re-enter, "twice".', fix)
    git(project, "tag", "fix")
    commit(project, "Break it", {"src/Clock.sol": CLOCK + "contract"})
    return project


def test_a_fix_commit_is_a_pair_whose_message_reaches_no_auditor(history, serve, run, tmp_path):
    done = solassay("pairs", "git", "start..HEAD", "fix", "--out", tmp_path / "s", cwd=history)
    assert re.findall(r"left out \w+: (\S+ \S+)", done.stderr) == ["it changes", "src/Clock.sol:11: expected"]
    [row] = read_table(tmp_path / "s")
    assert git(history, "rev-parse", "fix").startswith(row["pair"])
    assert (row["file"], row["function"]) == ("src/money/LeakyVault.sol", "LeakyVault.take")
    assert row["description"] == 'Stop the zebra It could re-enter, "twice".'
    assert changes(tmp_path / "s", row) != []
    assert git(history, "status", "--porcelain") == ""

    server = serve(script())
    done = run.bench("--suite", tmp_path / "s", "--experiments", "none,hybrid", *server.flags)
    assert counts(run.row(model="compatible/m", experiment="none")) == (1, 1, 0, 0, 0)
    assert "any finding at the place counts" in " ".join(done.stdout.split())
    assert not any("zebra" in call.prompt or row["pair"] in call.prompt for call in server.calls)


@pytest.mark.parametrize(
    ("revision", "message"),
    [("gone", "no commit or range"), ("a..b", "no commit or range"), ("start", "none of the commits")],
)
def test_what_git_refuses(history, tmp_path, revision, message):
    assert message in solassay("pairs", "git", revision, "--out", tmp_path / "s", cwd=history, code=2).stderr
    assert not (tmp_path / "s").exists()
