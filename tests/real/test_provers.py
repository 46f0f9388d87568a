"""`--prove` across contracts, and with real Halmos. The tests that a model would write are scripted."""

import socket

import pytest

from support.auditing import audit
from support.inspecting import write_files
from support.program import CACHE
from support.reviewing import LOGIC, line_of, prompts, script

SAFE = """pragma solidity ^0.8.0;
contract Safe {
    address public owner = msg.sender;
    function open(uint256 code) external {
        unchecked {
            if (code * 3 + 7 == 0xabcdef1234567890aa) owner = msg.sender;
        }
    }
}
"""
MENDED = SAFE.replace("if (code", "if (msg.sender == owner && code")
TEST = """pragma solidity ^0.8.0;
import "forge-std/Test.sol";
import "src/Safe.sol";
contract Property is Test {
    Safe safe;
    function setUp() public { safe = new Safe(); }
    function KIND_owner_stays(uint256 code, address who) public {
        vm.assume(who == address(0xbad));
        BEFORE
        vm.prank(who);
        safe.open(code);
        assertEq(safe.owner(), address(this));
    }
}
"""


def written(kind="check", before=""):
    return TEST.replace("KIND", kind).replace("BEFORE", before)


@pytest.fixture
def prove(serve, tmp_path):
    def run(files, code, function, test, *flags):
        def discover(prompt):
            line = line_of(code, prompt)
            return [LOGIC | {"function": function, "line": line}] if line else []

        run.project = write_files(tmp_path / "project", files | {"foundry.toml": ""})
        run.server = serve(script(discover, test=lambda _: test))
        solc = CACHE / "bin/solc-0.8.17"
        report = audit(
            run.project,
            *run.server.flags,
            "--prove",
            "--solc",
            solc,
            "--cache",
            tmp_path / "c",
            *flags,
            code=(0, 1),
        )
        [run.finding] = [one for one in report["findings"] if one["rule"] == "model"]
        return run.finding["test"]

    return run


def on_the_safe(prove, test, source=SAFE, prover="halmos"):
    return prove({"src/Safe.sol": source}, "code * 3", "open", test, "--prover", prover)


def test_the_fuzzer_misses_one_exact_input(prove):
    test = written("test").replace("vm.assume(who == address(0xbad))", "who = address(0xbad)")
    assert on_the_safe(prove, test, prover="forge")["result"] == "held"


def test_halmos_finds_it_and_forge_replays_it(prove):
    test = on_the_safe(prove, written())
    code = (0xABCDEF1234567890AA - 7) * pow(3, -1, 2**256) % 2**256
    assert (test["result"], prove.finding["trail"][-1]["by"]) == ("violated", "halmos"), test["detail"]
    assert f"code = {code}, who = {0xBAD}. Forge replayed it" in test["detail"]
    assert f"uint256({code})" in (prove.project / test["file"]).read_text()
    assert "named `check_" in prompts(prove.server, "test")[0]


def test_it_holds_on_the_fix_within_stated_bounds(prove):
    test = on_the_safe(prove, written(before="for (uint256 i; i < code; i++) {}"), MENDED)
    assert test["result"] == "held", test["detail"]
    assert "holds within these bounds" in test["detail"]
    assert "4 passes of a loop whose end depends on them; some paths were cut" in test["detail"]


@pytest.mark.parametrize(
    ("test", "result", "words"),
    [
        (written(before="require(code < 0);"), "set-up-failed", "all of its paths revert"),
        (written(before="vm.deal(address(safe), 1);"), "refused", "does not count"),
        (written().replace("safe = new Safe();", "revert();"), "set-up-failed", "setUp"),
        (written(before="nothing();"), "did-not-compile", "nothing"),
        (written("test"), "did-not-compile", "check_"),
    ],
    ids=["reverts", "cheats", "set-up", "broken", "no check"],
)
def test_what_proves_nothing(prove, test, result, words):
    found = on_the_safe(prove, test)
    assert (found["result"], words in found["detail"]) == (result, True), found["detail"]


def test_halmos_is_confined(prove, tmp_path):
    (tmp_path / "secret").write_text("x")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        spy = (
            write_files(
                tmp_path,
                {
                    "halmos": f"""#!/bin/bash
[[ $1 == --version ]] && echo 0.3.3 && exit
cat {tmp_path}/secret; echo >{tmp_path}/written
echo >/dev/tcp/127.0.0.1/{listener.getsockname()[1]}; echo No tests
"""
                },
            )
            / "halmos"
        )
        spy.chmod(0o755)
        prove({"src/Safe.sol": SAFE}, "code * 3", "open", written(), "--prover", "halmos", "--halmos", spy)
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()
    assert not (tmp_path / "written").exists()


PROTOCOL = {
    "src/Parts.sol": """pragma solidity ^0.8.0;
interface IPrices { function price() external view returns (uint256); }
interface IBook { function credit(address who, uint256 amount) external; }
interface IToken { function transferFrom(address, address, uint256) external returns (bool); }
""",
    "src/Prices.sol": """pragma solidity ^0.8.0;
import "./Parts.sol";
contract Prices is IPrices {
    uint256 private last = 1;
    function price() external view returns (uint256) { return last; }
    function report(uint256 next) external { last = next; }
}
""",
    "src/Book.sol": """pragma solidity ^0.8.0;
import "./Parts.sol";
contract Book is IBook {
    address private keeper = msg.sender;
    mapping(address => uint256) public owed;
    function handOver(address next) external { require(msg.sender == keeper); keeper = next; }
    function credit(address who, uint256 amount) external {
        require(msg.sender == keeper); owed[who] += amount;
    }
}
""",
    "src/Market.sol": """pragma solidity ^0.8.0;
import "./Parts.sol";
contract Market {
    IPrices immutable prices; IBook immutable book; IToken immutable token;
    constructor(IPrices a, IBook b, IToken c) { prices = a; book = b; token = c; }
    function sell(uint256 amount) external {
        require(token.transferFrom(msg.sender, address(this), amount));
        book.credit(msg.sender, amount * prices.price());
    }
}
""",
}
ACROSS = """pragma solidity ^0.8.0;
import "forge-std/Test.sol";
import "src/Market.sol";
import "src/Prices.sol";
import "../src/Book.sol";
contract Token is IToken {
    function transferFrom(address, address, uint256) external pure returns (bool) { return true; }
}
contract Property is Test {
    function test_credit_is_fair() public {
        Prices prices = new Prices();
        Book book = new Book();
        Market market = new Market(prices, book, new Token());
        book.handOver(address(market));
        vm.startPrank(address(0xbad));
        try prices.report(1000) {} catch {}
        market.sell(1);
        assertEq(book.owed(address(0xbad)), 1);
    }
}
"""


def test_a_test_deploys_the_neighbours_and_a_mock(prove):
    test = prove(PROTOCOL, "amount * prices", "sell", ACROSS)
    assert test["result"] == "violated", test["detail"]
    [prompt] = [one for one in prompts(prove.server, "test") if "Deploy `Market`" in one][:1]
    assert '`Book` in "src/Book.sol", `Prices` in "src/Prices.sol"' in prompt
    assert "function handOver" in prompt
