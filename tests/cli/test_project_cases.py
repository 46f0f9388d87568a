"""Cases that are projects, places, suites with no fixed side, and other languages."""

import json
import re

import pytest

from support.inspecting import write_files
from support.program import counts, solassay
from support.projects import (
    BUG,
    PLACE,
    VAULT,
    finder,
    project_suite,
    write_project,
    write_table,
)
from support.reviewing import at_the_call, between, function_at, line_of, prompts, script
from support.server import REENTRANCY, answer, completion

MODEL = {"model": "compatible/m"}
PLAIN_AND_STAGED = "none,1,contracts,2,3,misleading,facts,two-stage,hybrid"


def at(code):
    def discover(prompt):
        line = line_of(code, prompt)
        return [REENTRANCY | {"function": function_at(line, prompt), "line": line}] if line else []

    return discover


def if_it_pays_first(prompt):
    return at_the_call(prompt) if re.search(r"\.call\{.*\] = 0;", prompt, re.DOTALL) else []


def test_every_experiment_scores_a_project_through_its_renaming(serve, run, tmp_path):
    server = serve(script(if_it_pays_first))
    run.bench("--suite", project_suite(tmp_path / "s"), "--experiments", PLAIN_AND_STAGED, *server.flags)
    assert set(run.all_counts().values()) == {(1, 0, 1, 0, 0)}
    assert len(run.all_counts()) == 9 * 2 * 2
    # The dependency's declaration comes with the code that uses it.
    assert all("mapping(address" in one for one in prompts(server, "discovery") if ".call{" in one)


@pytest.mark.parametrize("experiment", ["2", "facts"])
@pytest.mark.parametrize("elsewhere", ["7001", "7002"])
def test_the_right_kind_elsewhere_is_neither_a_hit_nor_a_false_alarm(
    serve, run, tmp_path, experiment, elsewhere
):
    suite = project_suite(tmp_path / "s")
    run.bench("--suite", suite, "--experiments", experiment, *serve(script(at(elsewhere))).flags)
    assert (counts(run.row()), run.row()["findings_per_case"]) == ((0, 0, 1, 1, 0), 1)


@pytest.mark.parametrize(
    ("place", "hits"),
    [
        ({"function": "LeakyVault.take()"}, 1),
        ({"function": "count, take"}, 1),
        ({"function": "count"}, 0),
        ({"function": ""}, 1),
        ({"file": ""}, 1),
        ({"file": ".\\src\\money\\LeakyVault.sol"}, 1),
        ({"file": "src/Clock.sol", "function": ""}, 0),
        ({"file": "", "function": ""}, 1),
        ({"scope": "src/money"}, 1),
    ],
)
def test_ways_to_give_a_place(run, tmp_path, place, hits):
    run.bench("--suite", project_suite(tmp_path / "s", place), "--tool", "native")
    assert counts(run.row()) == (hits, 0, 1, 1 - hits, 0)


def test_a_side_may_be_a_file_with_imports(run, tmp_path):
    sides = {
        side: f"{name}/{PLACE['file']}" for side, name in (("positive", "buggy"), ("negative", "mended"))
    }
    run.bench("--suite", project_suite(tmp_path / "s", sides), "--tool", "native")
    assert counts(run.row()) == (1, 0, 1, 0, 0)


def test_what_pairs_share_is_sent_and_paid_for_once(serve, run, tmp_path):
    server = serve(script())
    run.bench("--suite", project_suite(tmp_path / "s", {}, {"function": "count"}, {}), *server.flags)
    # Two versions of the vault, and the clock.
    assert (len(server.calls), run.row()["input_tokens"]) == (3, 300)
    assert counts(run.row()) == (2, 2, 1, 1, 0)


def test_a_part_that_fails_spoils_only_the_places_in_it(serve, run, tmp_path):
    suite = project_suite(tmp_path / "s", {}, {"file": "src/Clock.sol", "function": "tick"})
    run.bench("--suite", suite, *serve(script(lambda p: None if "7002" in p else if_it_pays_first(p))).flags)
    assert counts(run.row()) == (1, 0, 1, 0, 2)


@pytest.mark.parametrize(
    ("vault", "place", "cause"),
    [
        (VAULT.replace("@books", "@gone"), {}, "LeakyVault.sol:4: cannot find the import `@gone/Ledger.sol`"),
        (VAULT.replace("calls +=", "culls +="), {}, "LeakyVault.sol:10: `culls` is not declared"),
        (VAULT.replace("uint256 calls;", "uint256 calls"), {}, "LeakyVault.sol:"),
        (VAULT, {"function": "tale"}, "pairs.csv:2: unknown function `tale`"),
        (VAULT, {"file": "src/Vault.sol"}, "pairs.csv:2: `src/Vault.sol` is not among the sources"),
        (VAULT, {"scope": "contracts"}, "has none of the scope"),
        (VAULT, {"defect": "", "description": BUG, "negative": ""}, "only a judge can tell"),
    ],
)
def test_a_case_that_cannot_be_read_is_refused_before_any_call(serve, run, tmp_path, vault, place, cause):
    suite = project_suite(tmp_path / "s", place)
    write_project(suite / "buggy", vault)
    server = serve()
    assert cause in run.bench("--suite", suite, *server.flags, code=2).stderr
    assert (server.calls, run.folder.exists()) == ([], False)


def test_without_fixed_sides_there_is_recall_and_noise_alone(serve, run, tmp_path):
    suite = project_suite(tmp_path / "s", {"negative": ""}, {"negative": "", "function": "count"})
    done = run.bench("--suite", suite, "--experiments", "2,3", "--tool", "native", *serve(script()).flags)
    row = run.row(experiment="2", **MODEL)
    assert (counts(row), row["recall"], row["findings_per_case"]) == ((1, 0, 0, 1, 0), 0.5, 1)
    assert [row[key] for key in ("balanced_accuracy", "fpr", "precision", "f1", "pending")] == [None] * 4 + [
        0
    ]
    assert (run.results()["complete"], run.results()["verdict"]["leaderboard"]) == (True, [])
    assert "finds 1 of 2 bugs" in " ".join(done.stdout.split())
    assert "recall" in run.results()["questions"][1]["answer"]
    for form in ("md", "html", "csv"):
        assert not re.search(
            r"\b(nan|inf)\b", solassay("report", run.folder, "--format", form).stdout[:20000]
        )


def test_a_pair_with_no_fixed_side_does_not_move_the_accuracy_of_the_others(run, tmp_path):
    suite = project_suite(tmp_path / "s", {}, {"negative": "", "function": "count"})
    run.bench("--suite", suite, "--tool", "native")
    assert (run.row()["recall"], run.row()["balanced_accuracy"]) == (0.5, 1)


def test_pairs_of_one_cluster_are_one_piece_of_evidence(run, tmp_path):
    def p_against_chance(name, cluster_of):
        suite = project_suite(tmp_path / name, *({"cluster": cluster_of(i)} for i in range(12)))
        run.bench("--suite", suite, "--tool", "native")
        return run.results()["verdict"]["leaderboard"][0]["p_against_chance"], run.row()["recall_low"]

    apart, together = p_against_chance("a", str), p_against_chance("b", lambda i: str(i % 2))
    assert (apart[0], together[0]) == (2 / 2**12, 2 / 2**2)
    assert together[1] < 0.4 < 0.7 < apart[1]


def test_the_limit_draws_across_subcategories_with_a_seed(run):
    def drawn(*flags):
        run.bench("--suite", "protocol", "--tool", "native", *flags)
        [(design,)] = run.query("SELECT value FROM notes WHERE key = 'design'")
        return {pair["id"]: pair["defect"] for pair in json.loads(design)["pairs"]}

    some = drawn("--limit", 11)
    assert len(set(some.values())) == 11
    assert drawn("--limit", 5).items() < some.items() == drawn("--limit", 11).items()
    assert some != drawn("--limit", 11, "--seed", 1)


def test_no_label_place_description_or_path_reaches_an_auditor(serve, run, tmp_path):
    suite = project_suite(tmp_path / "s", {"description": BUG, "note": "giraffe"})
    (suite / "buggy/.git").mkdir()
    server, seen = serve(script()), tmp_path / "seen"
    spy = f"(pwd; env; ls -AR; find . -type f -exec cat {{}} +; git log) >> {seen} 2>&1; {finder('.call{')}"
    flags = ("--experiments", PLAIN_AND_STAGED, "--tool", f"spy={spy}", *server.flags)
    run.bench(
        "--suite",
        suite,
        *flags,
        cwd=suite,
        env={"PWD": str(suite), "OLDPWD": str(suite), "PYTEST_CURRENT_TEST": ""},
    )
    everything = seen.read_text() + "\n".join(call.prompt for call in server.calls)
    assert "not a git repository" in everything
    assert "7001" in seen.read_text()
    secrets = ["zebra", "giraffe", "heist", "buggy", "mended", "money", "bookkeeping", "@books", "pairs.csv"]
    for secret in [*secrets, "LeakyVault.sol", "Ledger.sol", "Exploit", str(suite)]:
        assert secret not in everything


def test_both_sides_have_the_same_files_and_no_name_of_the_author(run, tmp_path):
    copies = tmp_path / "copies"
    copies.mkdir()
    run.bench("--suite", project_suite(tmp_path / "s"), "--tool", f"copy=cp -r . {copies}/$$; {finder('?')}")
    first, second = (
        {str(p.relative_to(one)): p.read_text() for p in one.rglob("*.sol")} for one in copies.iterdir()
    )
    assert first.keys() == second.keys()
    assert (len(first), sum(first[name] != second[name] for name in first)) == (3, 1)
    assert not re.search("Vault|Ledger|credit|take|Clock", json.dumps(first))


VYPER = '''# pragma version ^0.4.0
"""@notice The zebra vault."""
credit: HashMap[address, uint256]

@external
@payable
def put():
    self.credit[msg.sender] += msg.value  # a zebra

@external
def take(
    note: String[8] = "# kept"
):
    """Pays the zebra first."""
    raw_call(msg.sender, b"", value=self.credit[msg.sender])
    self.credit[msg.sender] = 0
'''
RUST = """//! The zebra vault.
impl<'a> Bank for Vault<'a> {
    fn put(&mut self, quote: char) { self.open = quote == '"'; } /* a /* zebra */ zebra */

    /// Pays the zebra first.
    fn take(&mut self) {
        let note = r#"// "kept" }"#;
        raw_call(note);
    }
}
"""


@pytest.mark.parametrize(
    ("name", "text", "language"), [("Bank.vy", VYPER, "Vyper"), ("bank.rs", RUST, "Rust")]
)
@pytest.mark.parametrize("in_folder", [False, True])
def test_other_languages_run_with_models_and_commands(serve, run, tmp_path, name, text, language, in_folder):
    write_files(tmp_path / "s", {f"buggy/{name}": text})
    row = {"defect": "1A", "positive": "buggy" if in_folder else f"buggy/{name}", "file": name}
    suite = write_table(tmp_path / "s", *(row | {"pair": f, "function": f} for f in ("put", "take")))
    server = serve(
        lambda call: completion(
            answer(REENTRANCY | {"function": "", "line": line_of("raw_call(", call.prompt)})
        )
    )
    run.bench(
        "--suite", suite, "--experiments", "none,1", "--tool", f"x={finder('raw_call(')}", *server.flags
    )
    assert set(run.all_counts().values()) == {(1, 0, 0, 1, 0)}
    bare, whole = sorted((between("source", call.prompt) for call in server.calls), key=len)
    assert ("zebra" in whole, "zebra" in bare, "kept" in bare) == (True, False, True)
    assert all(f"auditor of {language} " in call.prompt for call in server.calls)


@pytest.mark.parametrize(
    ("flags", "named"),
    [
        (("--experiments", "2"), "the level `full`"),
        (("--experiments", "1", "--tool", "native"), "the tool `native`"),
        (("--experiments", "1", "--tool", "slither"), "the tool `slither`"),
        (("--experiments", "1", "--tool", "forge lint"), "the tool `forge-lint`"),
        (("--experiments", "own"), "experiment `own`"),
    ],
)
def test_what_reads_only_solidity_is_refused_by_name(serve, run, study, tmp_path, flags, named):
    write_files(tmp_path / "s", {"a.vy": VYPER})
    suite = write_table(tmp_path / "s", {"pair": "a", "defect": "1A", "positive": "a.vy"})
    own = study('[experiment.own]\nlike = "facts"\nlevel = "comments"')
    assert named in run.bench(own, "--suite", suite, *flags, *serve().flags, code=2).stderr


def test_calls_that_do_not_need_slither_do_not_wait_for_it(serve, run, suite, tmp_path):
    called = tmp_path / "called"
    slither = tmp_path / "slither"
    slither.write_text(f"""#!/bin/sh
        [ "$1" = --version ] && echo 0.11.6 && exit
        for _ in $(seq 600); do [ -e {called} ] && echo '{{"success": true}}' && exit; sleep 0.05; done""")
    slither.chmod(0o755)
    server = serve(lambda _: called.touch() or completion(answer()))
    run.bench("--suite", suite, "--experiments", "2,4", "--slither", slither, *server.flags)
    assert set(run.all_counts().values()) == {(0, 0, 2, 2, 0)}
    assert ["<slither>" in call.prompt for call in server.calls] == [False] * 4 + [True] * 4
