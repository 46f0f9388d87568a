"""The shared analyses, through `inspect --show facts` and `--show calls`."""

import re

import pytest

from support.inspecting import inspect, write_files
from support.program import solassay

CALL = '(bool ok,) = msg.sender.call(""); require(ok);'


@pytest.fixture
def facts(tmp_path):
    """The facts of `f` in a contract with those members."""

    def of(members, before="", version="^0.8.24"):
        source = f"pragma solidity {version}; {before} contract C {{ uint n; {members} }}"
        found = inspect(
            write_files(tmp_path, {"a.sol": source}), "facts", "--contract", "C", "--function", "f"
        )
        return found["contracts"][0]["functions"][0]

    return of


def effects(function, kind):
    return [effect for effect in function["effects"] if effect["kind"] == kind]


OWNER = "address a = msg.sender; "
ROLES = (
    "mapping(address => bool) r; function give(address x) external { require(r[msg.sender]); r[x] = true; } "
)


@pytest.mark.parametrize(
    ("members", "check", "reach"),
    [
        (OWNER, "require(msg.sender == a);", "privileged"),
        (OWNER, "if (a != msg.sender) revert();", "privileged"),
        (OWNER, "msg.sender == a;", "anyone"),
        (OWNER, "require(msg.sender != a);", "anyone"),
        (OWNER, "require(msg.sender == x);", "anyone"),
        (OWNER, "require(msg.sender == tx.origin);", "anyone"),
        (OWNER, "if (n > 0) require(msg.sender == a);", "anyone"),
        (OWNER, "require(msg.sender == a || n > 0);", "anyone"),
        (OWNER + ROLES, "require(msg.sender == a || r[msg.sender]);", "privileged"),
        (
            OWNER + ROLES + "function may(address w) internal view returns (bool) { return w == a || r[w]; }",
            "require(may(msg.sender));",
            "privileged",
        ),
        (OWNER, "assembly { if iszero(eq(caller(), sload(a.slot))) { revert(0, 0) } }", "privileged"),
        (OWNER + "function g() external { a = msg.sender; }", "require(msg.sender == a);", "takeable"),
        (
            OWNER + "bool done; function g() external { require(!done); done = true; a = msg.sender; }",
            "require(msg.sender == a);",
            "privileged",
        ),
        (
            ROLES + "function quit() external { r[msg.sender] = false; }",
            "require(r[msg.sender]);",
            "privileged",
        ),
        (ROLES + "function join() external { r[msg.sender] = true; }", "require(r[msg.sender]);", "takeable"),
        (ROLES, "require(!r[msg.sender]);", "anyone"),
        ("bool done;", "require(!done); done = true;", "once"),
        ("bool done; function g() external { done = false; }", "require(!done); done = true;", "anyone"),
    ],
)
def test_who_can_reach_a_write(facts, members, check, reach):
    function = facts(f"{members} function f(address x) external {{ {check} n = 1; }}")
    assert effects(function, "write")[-1]["reach"] == reach


def test_a_name_guards_nothing_and_a_later_check_does(facts):
    assert facts("modifier onlyOwner { _; } function f() external onlyOwner { n = 1; }")["reach"] == "anyone"
    late = facts(OWNER + "modifier m { _; require(msg.sender == a); } function f() external m { n = 1; }")
    assert effects(late, "write")[0]["reach"] == "privileged"


@pytest.mark.parametrize(
    ("modifier", "locks"),
    [
        ("require(s == 0); s = 1; _; s = 0;", ["s"]),
        ("if (s == 2) revert(); s = 2; _; s = 1;", ["s"]),
        ("s += 1; uint mine = s; _; require(mine == s);", ["s"]),
        (
            "assembly { if tload(7) { revert(0, 0) } tstore(7, 1) } _; assembly { tstore(7, 0) }",
            ["tload(7)"],
        ),
        ("s = 1; _; s = 0;", []),
        ("require(s != 2); s = 1; _; s = 0;", []),
        ("require(s == 0); s = 1; s = 0; _;", []),
        ("require(s == 0); _; s = 1; s = 0;", []),
    ],
)
def test_a_lock_is_known_by_what_it_does(facts, modifier, locks):
    others = "function g() external m { n = 1; } function h() external { n = 2; }"
    function = facts(f"uint s; modifier m {{ {modifier} }} function f() external m {{ {CALL} }} {others}")
    assert effects(function, "call")[0]["locks"] == locks
    if locks:
        assert function["locks"][0]["does_not_stop"] == ["C.h()"]


def test_effects_keep_their_order_through_calls_and_pointers(facts):
    library = "struct S { uint a; uint b; } library L { function clear(S storage s) internal { s.b = 0; } }"
    function = facts(
        f"""using L for S; mapping(address => S) m; function pay() internal {{ {CALL} }}
        function f(bool c) external {{
            S storage mine = m[msg.sender];
            mine.a = 1;
            if (c) {{ n = 1; return; }}
            pay();
            mine.clear();
        }}""",
        before=library,
    )
    [call] = effects(function, "call")
    assert (call["writes_after"], call["via"], call["guards"]) == (["m[msg.sender].b"], ["C.pay"], ["!c"])


def test_in_a_loop_an_earlier_write_also_comes_after(facts):
    [call] = effects(facts(f"function f() external {{ while (n < 9) {{ n++; {CALL} }} }}"), "call")
    assert (call["writes_after"], call["in_loop"]) == (["n"], True)


def test_recursion_is_summarised_and_says_so(facts):
    function = facts(
        "function f(uint x) public { if (x > 0) g(x); } function g(uint x) internal { f(x - 1); n = x; }"
    )
    assert (function["exact"], {write["place"] for write in effects(function, "write")}) == (False, {"n"})


@pytest.mark.parametrize(
    ("statement", "expected"),
    [
        ("payable(x).transfer(1);", ("transfer", "1", False)),
        ('x.call{gas: 2300}("");', ("call", None, False)),
        ('x.call{value: msg.value}("");', ("call", "msg.value", True)),
        ('x.delegatecall("");', ("delegatecall", None, True)),
        ("C(x).peek();", ("function", None, False)),
        ("C(x).f(x);", ("function", None, True)),
        ("assembly { pop(call(gas(), x, 5, 0, 0, 0, 0)) }", ("call", "5", True)),
    ],
)
def test_kinds_of_call(facts, statement, expected):
    function = facts(
        f"function peek() external view {{}} function f(address x) external payable {{ {statement} }}"
    )
    [call] = effects(function, "call")
    assert (call["call"], call.get("value"), call["can_reenter"], call["target_from"]) == (
        *expected,
        ["input"],
    )


@pytest.mark.parametrize(
    ("members", "body", "sources"),
    [
        ("", "uint v; for (uint i; i < 2; i++) v += block.timestamp; n = v;", ["block"]),
        ("", "uint[] memory v = new uint[](1); v[0] = x; n = v[0];", ["input"]),
        ("uint k; function g(uint y) external { k = y; }", "n = k;", ["earlier-caller"]),
        (OWNER + "uint k; function g(uint y) external { require(msg.sender == a); k = y; }", "n = k;", None),
        ("mapping(uint => uint) m;", "n = m[x];", None),
    ],
)
def test_who_controls_a_value(facts, members, body, sources):
    function = facts(f"{members} function f(uint x) external {{ {body} }}")
    assert effects(function, "write")[-1].get("value_from") == sources


@pytest.mark.parametrize(
    ("body", "outcome"),
    [
        ("n = n - x;", "may wrap"),
        ("require(n >= x); n = n - x;", "in range"),
        ("require(n >= x); n = 1; n = n - x;", "may wrap"),
        (f"require(n >= x); {CALL} n = n - x;", "may wrap"),
        ("if (x != 0) n = x - 1;", "in range"),
        ("if (x < n) n = x + 1;", "in range"),
        ("if (x <= n) n = x + 1;", "may wrap"),
        ("require(x < 2**128); n = x * x;", "in range"),
        ("require(x <= 2**128); n = x * x;", "may wrap"),
        ("n = 1 / x;", "may revert"),
    ],
)
def test_whether_a_value_was_checked(facts, body, outcome):
    function = facts(f"function f(uint x) external {{ {body} }}", version="^0.7.0")
    assert effects(function, "arithmetic")[-1]["outcome"] == outcome


def test_calls_follow_the_linearisation_of_the_deployed_contract(tmp_path):
    source = """contract A { function f() public virtual { g(); } function g() internal virtual {} }
        contract B is A { function f() public virtual override { super.f(); } }
        contract C is A { function f() public virtual override { super.f(); } }
        contract D is B, C {
            function f() public override(B, C) { super.f(); }
            function g() internal override {}
        }"""
    contract = inspect(write_files(tmp_path, {"a.sol": source}), "calls")["contracts"][-1]
    assert [call["callee"] for call in contract["calls"]] == ["C.f()", "B.f()", "A.f()", "D.g()"]


def test_no_fact_misstates_a_loop_a_late_check_or_two_readings(tmp_path):
    source = """pragma solidity ^0.8.0;
contract C {
    uint total; uint cap; uint[] xs;
    function loop(uint n) external {
        require(n > 0); for (uint i; i < xs.length; i++) total += xs[i]; cap = n;
    }
    function late(uint a) external { require(a < cap); total += a; require(total <= cap); }
    function gain() external {
        uint before = address(this).balance;
        msg.sender.call("");
        cap = address(this).balance - before;
    }
}"""
    (tmp_path / "C.sol").write_text(source)
    text = solassay("inspect", tmp_path, "--show", "facts").stdout
    assert re.findall("(?:requires|checks later): .*", text) == [
        "requires: 0 < n",
        "requires: a < cap",
        "checks later: total <= cap",
    ]
    assert "xs.length <= i" not in text
    assert "cap = later(this.balance) - earlier(this.balance)" in text
