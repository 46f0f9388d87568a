"""`overview`, on a protocol whose roles and funds are known."""

import json
import re

import pytest
from markdown_it import MarkdownIt

from support.inspecting import write_files
from support.program import solassay

PROTOCOL = """pragma solidity 0.8.30;
interface IToken {
    function transfer(address to, uint256 n) external returns (bool);
    function transferFrom(address from, address to, uint256 n) external returns (bool);
}
interface IFeed { function latestAnswer() external view returns (int256); }
contract Ledger {
    address immutable pool = msg.sender;
    mapping(address => uint256) public held;
    function add(address who, uint256 n) external { require(msg.sender == pool); held[who] += n; }
}
contract Pool {
    bytes32 constant ADMIN = 0x00;
    bytes32 constant KEEPER = keccak256("keeper");
    mapping(bytes32 => mapping(address => bool)) members;
    mapping(address => mapping(address => bool)) agents;
    address guardian;
    bool paused;
    Ledger immutable ledger = new Ledger();
    IToken immutable token;
    IFeed feed;
    constructor(IToken chosen) { token = chosen; members[ADMIN][msg.sender] = true; }
    modifier only(bytes32 role) { require(members[role][msg.sender]); _; }
    function grant(bytes32 role, address who) external only(ADMIN) { members[role][who] = true; }
    function setGuardian(address next) external only(ADMIN) { guardian = next; }
    function pause() external {
        require(msg.sender == guardian || members[ADMIN][msg.sender]);
        paused = true;
    }
    function sweep(address to, uint256 n) external only(KEEPER) { token.transfer(to, n); }
    function allow(address agent) external { agents[msg.sender][agent] = true; }
    function deposit(address owner, uint256 n) external {
        require(msg.sender == owner || agents[owner][msg.sender]);
        require(!paused && feed.latestAnswer() > 0);
        token.transferFrom(owner, address(this), n);
        ledger.add(owner, n);
    }
    function price() external view returns (int256) { return feed.latestAnswer(); }
}
contract Front {
    address immutable admin = msg.sender;
    address logic;
    function point(address next) external { require(msg.sender == admin); logic = next; }
    fallback() external { (bool ok,) = logic.delegatecall(msg.data); require(ok); }
}
"""


@pytest.fixture
def project(tmp_path):
    return write_files(tmp_path, {"src/Pool.sol": PROTOCOL, "test/Pool.t.sol": "contract T {}"})


def tables_in(markdown):
    """Each row as a Markdown reader sees it."""
    html = MarkdownIt().enable("table").render(markdown)
    rows = re.findall(r"(?s)<tr>(.*?)</tr>", html)
    return [[re.sub("<.*?>", "", cell) for cell in re.findall(r"<td>(.*?)</td>", row)] for row in rows]


def test_roles_funds_upgrades_and_outside_contracts(project):
    page = solassay("overview", "--format", "md", cwd=project).stdout
    rows = tables_in(page)
    for row in (
        ["Pool", "ADMIN", "3", "", "", "grant"],
        ["Pool", "KEEPER", "1", "sweep", "", "grant"],
        ["Pool", "guardian", "1", "", "", "setGuardian"],
        ["Front", "admin", "1", "", "point", ""],
        ["Front.point", "admin", "replaces the implementation"],
        ["Pool", "IFeed", "feed", "the deployer or a role", "latestAnswer"],
        ["grant, setGuardian", "ADMIN", ""],
        ["pause", "guardian or ADMIN", ""],
        ["sweep", "KEEPER", "sends token to to"],
        ["deposit", "anyone, if msg.sender == owner || agents[owner][msg.sender]", "pulls token from owner"],
    ):
        assert row in rows
    assert not any("Ledger" in row[1:2] for row in rows)
    assert "Left out: 1 test file" in page
    names = dict(re.findall(r'(n\d+)\(?\["(\w+)"', page))
    arrows = {
        (names[a], kind, names[b])
        for a, kind, b in re.findall(r"(n\d+)\S* (-->|==>) (n\d+)", page)
        if b in names
    }
    assert arrows >= {
        ("Pool", "-->", "Ledger"),
        ("Pool", "-->", "IFeed"),
        ("payers", "==>", "Pool"),
        ("Pool", "==>", "receivers"),
    }


def test_the_json_has_every_entry_point_and_the_format_follows_the_file(project):
    solassay("overview", "--out", "o.json", cwd=project)
    [pool] = [
        one for one in json.loads((project / "o.json").read_text())["contracts"] if one["contract"] == "Pool"
    ]
    entries = {one["function"]: one for one in pool["entry_points"]}
    assert entries["pause()"]["callers"] == {
        "reach": "privileged",
        "roles": [["guardian", "ADMIN"]],
        "conditions": [],
    }
    assert entries["price()"]["only_reads"]
    assert ["Ledger"] in [call["contracts"] for call in entries["deposit(address,uint256)"]["calls"]]


def test_a_role_that_anyone_can_take_is_not_shown_as_a_guard(project):
    write_files(
        project,
        {"src/Pool.sol": PROTOCOL.replace("address next) external only(ADMIN)", "address next) external")},
    )
    rows = tables_in(solassay("overview", "--format", "md", cwd=project).stdout)
    assert ["Pool", "guardian, which callers can give"] in [row[:2] for row in rows]
    assert next(row[1] for row in rows if row[:1] == ["pause"]).startswith("anyone, if")


def test_missing_code_is_said_and_is_not_taken_for_an_open_door(tmp_path):
    code = (
        'import "gone/Auth.sol"; contract A is Auth { uint x; function set(uint n) external auth { x = n; } }'
    )
    page = solassay("overview", cwd=write_files(tmp_path, {"A.sol": code}), code=3).stdout
    assert ("Incomplete" in page, "who can call: not known" in page) == (True, True)


def test_a_signature_is_one_condition(tmp_path):
    code = """contract A {
        mapping(address => bool) agreed;
        function agree(address who, bytes32 digest, uint8 v, bytes32 r, bytes32 s) external {
            address signer = ecrecover(digest, v, r, s);
            require(signer != address(0) && who == signer);
            agreed[who] = true;
        }
    }"""
    page = solassay("overview", "--format", "md", cwd=write_files(tmp_path, {"A.sol": code})).stdout
    assert ["agree", "anyone, if ecrecover(...) == who", ""] in tables_in(page)
