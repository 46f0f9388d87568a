"""What Forge and its children can reach under `--prove`. Every file that they try is the test's own."""

import ctypes
import errno
import json
import os
import socket

import pytest

from support.inspecting import write_files
from support.program import CACHE, solassay
from support.proving import doing, wrapper, written
from support.reviewing import script
from support.suites import VULNERABLE

FORGE = CACHE / "bin/forge"
SOLC = CACHE / "bin/solc-0.8.39"
OWN_INTERFACE = "interface Own { function dumpState(string calldata) external; }\n"
# The cheatcodes' address, in a form that no reading of the text finds.
DISGUISED = "address(uint160(address(vm)) + uint160(block.number - block.number))"


@pytest.mark.parametrize("address", ["address(vm)", DISGUISED], ids=["plain", "disguised"])
def test_dump_state_through_an_own_interface_changes_no_file(prove, tmp_path, address):
    victim = write_files(tmp_path / "outside", {"kept": "mine"})
    paths = [victim / "kept", victim / "new", tmp_path / "project/src/Vault.sol"]
    calls = "".join(f'try Own({address}).dumpState("{path}") {{}} catch {{}}' for path in paths)
    assert prove(doing(calls) + OWN_INTERFACE)["result"] == "refused"
    assert {path.name: path.read_text() for path in victim.iterdir()} == {"kept": "mine"}
    assert paths[2].read_text() == VULNERABLE.replace("NUMBER", "1")


@pytest.mark.parametrize(
    "statements",
    [
        "Own(address(vm))",
        "Own(0x7109709ECfa91a80626fF3989D68f67F5b1DD12D)",
        'Own(address(uint160(uint256(keccak256("hevm cheat code")))))',
        "address at = address(vm); Own own; own = Own(at); own",
    ],
)
def test_a_cheatcode_that_this_run_would_not_reach_is_refused_and_not_saved_as_a_test(prove, statements):
    body = f'function test_it() public {{ if (block.chainid == 1) {{ {statements}.dumpState("x"); }} }}'
    test = prove(written(body) + OWN_INTERFACE)
    assert (test["result"], test["file"][-4:]) == ("refused", ".txt")
    assert "`dumpState`" in test["detail"]


def test_an_own_interface_may_name_an_allowed_cheatcode(prove):
    own = "interface Own { function warp(uint256) external; }"
    assert prove(doing("Own(address(vm)).warp(9);") + own)["result"] == "violated"


# It stands in for Forge, and tries each action in a child. It fails, so its output is the detail.
PROBE = """
import json, os, resource, socket, sys
if "--version" in sys.argv:
    sys.exit(print("forge Version: 1.7.1"))
allowed = []
for name, action in ACTIONS.items():
    if os.fork() == 0:
        try:
            exec(action)
        except OSError:
            os._exit(1)
        os._exit(0)
    if os.wait()[1] == 0:
        allowed.append(name)
sys.exit(json.dumps([allowed, sorted(os.environ), resource.getrlimit(resource.RLIMIT_DATA)[1]]))
"""


def test_the_kernel_confines_whatever_forge_does(prove, tmp_path):
    home = write_files(tmp_path / "home", {".ssh/key": "secret", "empty/.keep": "", "open": "secret"})
    key, probe = home / ".ssh/key", tmp_path / "forge"
    with socket.create_server(("127.0.0.1", 0)) as listener, (home / "open").open("r+") as inherited:
        actions = {
            "write inside": "os.mkdir('a'); open('a/b', 'w').write('x'); os.rename('a/b', 'a/c')",
            "read inside": "open('src/Vault.sol').read()",
            "read a key": f"open('{key}').read()",
            "read the project": f"open('{tmp_path}/project/src/Vault.sol').read()",
            "read our variables": "open(f'/proc/{PARENT}/environ').read()",
            "list": f"os.listdir('{home}')",
            "append": f"open('{key}', 'a').write('x')",
            "create": f"open('{home}/new', 'x')",
            "write an open file": f"os.write({inherited.fileno()}, b'x')",
            "write through a link": f"os.symlink('{key}', 'soft'); open('soft', 'a')",
            "hard link": f"os.link('{key}', 'hard')",
            "truncate": f"os.truncate('{key}', 0)",
            "truncate what it may read": f"os.open('{probe}', os.O_RDONLY | os.O_TRUNC)",
            "truncate with no access": f"os.open('{key}', os.O_ACCMODE | os.O_TRUNC)",
            "change the mode": f"os.chmod('{key}', 0o777)",
            "change the time": f"os.utime('{key}', (0, 0))",
            "move": f"os.rename('{home}/empty', 'moved')",
            "remove": f"os.remove('{key}')",
            "connect": f"socket.socket().connect({listener.getsockname()})",
        }
        text = f"import os\nPARENT = os.getppid()\nACTIONS = {actions!r}\n{PROBE}"
        wrapper(probe, text, "/usr/bin/python3")
        before = key.stat()
        env = {"HOME": str(home), "SOLASSAY_CACHE": str(CACHE), "PRIVATE_KEY": "0x01"}
        test = prove(written(), "--forge", probe, code=3, env=env, pass_fds=[inherited.fileno()])
    allowed, variables, memory = json.loads(test["detail"].removeprefix("Forge failed: "))
    assert allowed == ["write inside", "read inside"]
    assert (set(variables) - {"LC_CTYPE"}, memory) == ({"HOME", "PATH", "TMPDIR"}, 2 << 30)
    assert (key.stat(), key.read_text(), (home / "open").read_text()) == (before, "secret", "secret")


def test_wrappers_of_forge_and_solc_still_run(prove, tmp_path):
    (tmp_path / "my tools").mkdir()
    inner = wrapper(tmp_path / "my tools/inner", f'exec {FORGE} "$@"')
    forge = wrapper(tmp_path / "forge", f'exec "{inner}" "$@"', "/usr/bin/env bash")
    solc = wrapper(tmp_path / "solc", f'exec {SOLC} "$@"')
    assert prove(written(), "--forge", forge, "--solc", solc)["result"] == "violated"


def shim(folder, name, program):
    """Like a version manager's, it reads the user's files to choose a program."""
    write_files(folder, {"choice": str(program)})
    return wrapper(folder / name, f'chosen=$(cat {folder}/choice) && exec "$chosen" "$@"')


def test_a_shim_on_the_path_gives_way_to_a_solc_that_runs(prove, tmp_path):
    folder = shim(tmp_path / "shims", "solc", SOLC).parent
    assert prove(written(), env={"PATH": f"{folder}:{os.environ['PATH']}"})["result"] == "violated"


def without_landlock():
    """Answers as a kernel that was built without it."""
    seccomp = ctypes.CDLL("libseccomp.so.2")
    seccomp.seccomp_init.restype = ctypes.c_void_p
    allow, fail = 0x7FFF0000, 0x00050000
    context = ctypes.c_void_p(seccomp.seccomp_init(allow))
    call = seccomp.seccomp_syscall_resolve_name(b"landlock_create_ruleset")
    assert seccomp.seccomp_rule_add(context, fail | errno.ENOSYS, call, 0) == 0
    assert seccomp.seccomp_load(context) == 0


@pytest.mark.parametrize("command", ["audit", "bench"])
@pytest.mark.parametrize("fault", ["kernel", "--forge", "--solc"])
def test_it_is_refused_before_any_call_where_it_cannot_be_confined(serve, suite, tmp_path, command, fault):
    server = serve(script(test=lambda _: written()))
    project = write_files(tmp_path / "project", {"src/Vault.sol": VULNERABLE.replace("NUMBER", "1")})
    flags = ["--cache", tmp_path / "cache"] if command == "audit" else ["--suite", suite]
    if fault != "kernel":
        flags += [fault, shim(tmp_path / "shims", "tool", FORGE if fault == "--forge" else SOLC)]
    before = without_landlock if fault == "kernel" else None
    done = solassay(command, *server.flags, "--prove", *flags, cwd=project, code=2, preexec_fn=before)
    assert ("Linux 5.13" if fault == "kernel" else "does not run in the sandbox") in done.stderr
    assert server.calls == []
