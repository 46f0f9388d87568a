"""Every `solassay` command in the manual and in `--help` runs. Models are scripted, and tools are real."""

import json
import re
import shlex
import subprocess

import pytest

from support.inspecting import write_files
from support.manual import PAGES, example, examples
from support.program import PROGRAM, ROOT, environment, solassay
from support.reviewing import LOGIC, script
from support.server import Reply, answer, completion, ollama_pages, ollama_reply
from support.suites import VULNERABLE

VAULT = (
    VULNERABLE.replace("NUMBER", "1")
    .replace("LeakyVault", "Vault")
    .replace("take()", "take(uint256)")
    .replace("put()", "withdraw()")
)
FINDINGS = '{"name": "Reentrancy", "definition": "A callee calls back in.", "label": "1A"}\n' * 20
FILES = {
    "src/Vault.sol": VAULT,
    "contracts/Vault.sol": VAULT,
    "path/to/project/Vault.sol": VAULT,
    "etherscan.json": json.dumps({"result": [{"SourceCode": VAULT, "ContractName": "Vault"}]}),
    "README.md": "Only the owner may sweep.\n",
    "docs/invariants.md": "The vault holds what it owes.\n",
    "findings.jsonl": FINDINGS,
    "labelled.jsonl": FINDINGS,
    "counts.csv": "experiment,model,tp,fp,tn,fn\n2,m,5,1,9,5\n",
}


def commands_in(text):
    """Without comments, optional parts in brackets, and what follows a pipe."""
    lines = re.findall(r"^(?:build/)?solassay\b([^|\n]*)", text.replace("\\\n", ""), re.MULTILINE)
    return [shlex.split(re.sub(r"\[\S+\]", "", line), comments=True) for line in lines]


def ollama(call):
    if "input" in call.body:
        return Reply({"embeddings": [[1, len(text)] for text in call.body["input"]]})
    reply = script(discover=lambda _: [], test=lambda _: "contract T {")(call)
    return ollama_reply(reply.body["choices"][0]["message"]["content"])


@pytest.fixture
def follow(serve, tmp_path):
    """Runs commands in a project that has every file that they name."""
    write_files(tmp_path, FILES)
    commit = "git init -qb main && git add . && git -c user.name=t -c user.email=t@t commit -qm first"
    subprocess.run(commit, shell=True, cwd=tmp_path, check=True)
    many = serve(lambda _: completion(answer(*(LOGIC | {"name": f"N{n}"} for n in range(30)))))
    solassay("bench", "--limit", 1, *many.flags, "--out", "run", cwd=tmp_path)
    pages = ollama_pages("gpt-oss:20b", "qwen3-embedding:8b", context=32768)
    pages["/api/show"]["capabilities"].append("embedding")
    local, hosted = serve(ollama, pages=pages), serve()

    def run(commands):
        for words in commands:
            more = ["--limit", 1] if words[:1] == ["bench"] else []
            if any("mistral/" in word for word in words):
                more += ["--base-url", f"mistral={hosted.url}"]
            if words[:1] == ["audit"] and "--model" in words:
                more += ["--cache", "replies"]
            keys = {"OLLAMA_HOST": local.root, "MISTRAL_API_KEY": "k"}
            done = solassay(*words, *more, cwd=tmp_path, env=keys, code=None)
            assert done.returncode in (0, 1), f"{words}\n{done.stderr}\n{done.stdout}"

    return run


# The commands of measurements.md take hours, and other tests run them on fewer pairs.
COMMANDS = {
    page.name: commands_in("".join(examples(page, "sh"))) for page in PAGES if page.name != "measurements.md"
}


@pytest.mark.parametrize("page", [name for name, commands in COMMANDS.items() if commands])
def test_a_page(follow, page):
    follow(COMMANDS[page])


def test_each_command_has_an_example_and_its_flags_are_in_the_reference(follow):
    listing = solassay().stdout
    names = re.findall(r"^  (\w+)  ", listing.partition("Subcommands:")[2], re.MULTILINE)
    assert ("Try: solassay audit" in listing, len(names) > 10) == (True, True)
    helps = [solassay(name, "--help").stdout for name in names]
    commands = [commands_in(text.partition("Example: ")[2])[0] for text in helps]
    assert [words[0] for words in commands] == names
    # `label` needs the numbers of the first run, which `bench` would replace.
    follow(sorted(commands, key=lambda words: words[0] == "bench"))
    manual = "".join((ROOT / "docs" / name).read_text() for name in ("reference.md", "inspect.md"))
    flags = set(re.findall(r"^  (--[\w-]+)", "".join(helps), re.MULTILINE))
    assert flags - set(re.findall(r"--[\w-]+", manual)) == set()


def test_the_settings_of_an_mcp_client(tmp_path):
    (tmp_path / "Vault.sol").write_text(VAULT)
    call = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "list_contracts"}}
    for text, folder in zip(examples(ROOT / "docs/mcp.md", "json"), (tmp_path, "/"), strict=True):
        server = json.loads(text.replace("/path/to/project", str(tmp_path)))["mcpServers"]["solassay"]
        said = subprocess.check_output(
            [server["command"], *server["args"]],
            input=json.dumps(call) + "\n",
            text=True,
            cwd=folder,
            env=environment({"PATH": f"{PROGRAM.parent}:/usr/bin"}),
        )
        assert "contract Vault" in said


def test_the_added_rule_compiles():
    command = ["g++", "-std=c++20", "-fsyntax-only", "-I", ROOT / "src", "-x", "c++", "-"]
    done = subprocess.run(command, input=example("extending.md", "cpp"), text=True, capture_output=True)
    assert done.returncode == 0, done.stderr
