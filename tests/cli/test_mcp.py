"""`mcp` over raw JSON-RPC: bad messages, the root, pages and edits."""

import json
import re
import subprocess

import pytest

from support.inspecting import write_files
from support.program import start

VAULT = """pragma solidity 0.8.30;
interface IVault { function take(uint256 amount) external; }
contract Vault is IVault {
    address keeper = msg.sender;
    mapping(address => uint256) credit;
    uint256 fee;
    modifier kept() { require(msg.sender == keeper); _; }
    function setFee(uint256 next) external kept { fee = next; }
    function take() external { pay(credit[msg.sender]); }
    function take(uint256 amount) external { pay(amount); }
    function pay(uint256 amount) internal {
        uint256 cut = fee * 2;
        uint256 unrelated = block.number;
        (bool ok,) = msg.sender.call{value: amount - cut}("");
        require(ok && unrelated > 0);
        credit[msg.sender] -= amount;
    }
}
"""
USER = 'import "./Vault.sol";\ncontract User { function go(IVault v) external { v.take(1); } }\n'
IN_VAULT = {"file": "src/Vault.sol", "contract": "Vault"}


class Client:
    def __init__(self, process):
        self.process = process

    def send(self, line):
        self.process.stdin.write(line + "\n")
        self.process.stdin.flush()
        return json.loads(self.process.stdout.readline())

    def request(self, method, **params):
        return self.send(json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}))

    def call(self, tool, is_error=False, **arguments):
        result = self.request("tools/call", name=tool, arguments=arguments)["result"]
        assert result["isError"] == is_error, result
        return "\n".join(block["text"] for block in result["content"])


@pytest.fixture
def root(tmp_path):
    write_files(tmp_path, {"Secret.sol": "contract Secret { uint hidden; }"})
    return write_files(tmp_path / "project", {"src/Vault.sol": VAULT, "src/User.sol": USER, ".env": "KEY=1"})


@pytest.fixture
def client(root):
    with start("mcp", cwd=root, stdin=subprocess.PIPE) as process:
        yield Client(process)
        assert process.communicate() == ("", "")
    assert process.returncode == 0


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("{not json", -32700),
        ("[" * 5000, -32700),
        ("[]", -32600),
        ('{"jsonrpc": "2.0", "id": 1}', -32600),
        ('{"jsonrpc": "2.0", "id": {}, "method": "ping"}', -32600),
        ('{"jsonrpc": "2.0", "id": 1, "method": "' + "x" * (2 << 20) + '"}', -32600),
        ('{"jsonrpc": "2.0", "id": 1, "method": "resources/list"}', -32601),
        ('{"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": 3}', -32602),
        ('{"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "rm"}}', -32602),
        (
            '{"jsonrpc":"2.0","id":1,"method":"ping","params":{"_meta":{"io.modelcontextprotocol/protocolVersion":"1"}}}',
            -32022,
        ),
    ],
    ids=range(10),
)
def test_a_malformed_message_gets_an_error_and_the_server_goes_on(client, line, code):
    assert client.send(line)["error"]["code"] == code
    assert client.request("ping")["result"] == {}


@pytest.mark.parametrize(
    ("version", "has_null_id"),
    [(None, False), ("2025-11-25", False), ("2025-06-18", True), ("2025-03-26", True), ("2024-11-05", True)],
)
def test_an_error_with_no_readable_id_follows_the_agreed_version(client, version, has_null_id):
    if version:
        client.request("initialize", protocolVersion=version)
    null_id = '{"jsonrpc": "2.0", "id": null, "method": "ping"}'
    replies = [client.send(line) for line in ("{not json", "[]", null_id, "x" * (2 << 20))]
    for reply in [*replies, *client.send("[1]")]:
        del reply["error"]
        assert reply == {"jsonrpc": "2.0"} | ({"id": None} if has_null_id else {})
    assert client.send('{"jsonrpc": "2.0", "id": 0}')["id"] == 0


def test_the_handshake_notifications_and_batches(client):
    for asked, agreed in (("2024-11-05", "2024-11-05"), ("1999-01-01", "2025-11-25")):
        assert client.request("initialize", protocolVersion=asked)["result"]["protocolVersion"] == agreed
    note, ping = (
        '{"jsonrpc": "2.0", "method": "notifications/initialized"}',
        '{"jsonrpc": "2.0", "id": "a", "method": "ping"}',
    )
    assert client.send(f"{note}\r\n\r\n{ping}\r")["id"] == "a"
    assert [reply["id"] for reply in client.send(f"[{note}, {ping}]")] == ["a"]


@pytest.mark.parametrize(
    "path",
    ["../Secret.sol", "../Absent.sol", "ABSOLUTE", "link.sol", "up/Secret.sol", "src/../../Secret.sol"],
)
def test_a_path_outside_the_root_is_refused(client, root, path):
    (root / "link.sol").symlink_to(root.parent / "Secret.sol")
    (root / "up").symlink_to(root.parent)
    path = path.replace("ABSOLUTE", str(root.parent / "Secret.sol"))
    assert "outside the project's root" in client.call("get_source", is_error=True, file=path)
    assert "outside the project's root" in client.call("audit", is_error=True, path=path)


def test_neither_an_import_nor_a_link_leads_outside(client, root):
    (root / "src/Peek.sol").write_text('import "../../Secret.sol";\ncontract Peek is Secret {}')
    (root / "link.sol").symlink_to(root.parent / "Secret.sol")
    assert "hidden" not in client.call("get_source", is_error=True, file="src/Peek.sol", contract="Secret")
    for tool in ("list_contracts", "audit"):
        text = client.call(tool)
        assert ("Incomplete" in text, "hidden" in text, "contract Secret" in text) == (True, False, False)
    assert "only Solidity" in client.call("get_source", is_error=True, file=".env")


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (IN_VAULT, "`function` is missing"),
        (IN_VAULT | {"function": 3}, "must be of type string"),
        (IN_VAULT | {"function": "pay", "fucntion": "x"}, "fucntion"),
        (IN_VAULT | {"function": "take"}, "Vault.take(), Vault.take(uint256)"),
        (IN_VAULT | {"function": "pat"}, "pay"),
        (IN_VAULT | {"function": "pay", "cursor": "9:0"}, "cursor"),
    ],
)
def test_bad_arguments_say_what_to_do(client, arguments, complaint):
    assert complaint in client.call("get_cfg", is_error=True, **arguments)


def test_what_each_tool_says(client):
    assert "src/Vault.sol:3  contract Vault is IVault" in client.call("list_contracts")
    assert client.call("list_functions", **IN_VAULT).count("\n") == 5
    assert "7: modifier kept()" in client.call("get_source", **IN_VAULT, function="kept")
    assert "if msg.sender == keeper goto" in client.call("get_cfg", **IN_VAULT, function="setFee")
    assert "call pay(%amount)" in client.call("get_ssa", **IN_VAULT, function="take(uint256)")
    callers = client.call("get_callers", **IN_VAULT, function="pay")
    assert sorted(callers.splitlines()) == [
        "src/Vault.sol:10  Vault.take(uint256)",
        "src/Vault.sol:9  Vault.take()",
    ]
    assert "User.go(IVault), by an external call" in client.call(
        "get_callers", **IN_VAULT, function="take(uint256)"
    )
    assert "Nothing" in client.call("get_callers", **IN_VAULT, function="take()")
    assert re.search(
        r"(?s)internal +Vault.pay.*14  call", client.call("get_callees", **IN_VAULT, function="take()")
    )
    assert re.findall(r"(\d+)  (read|write)", client.call("get_storage", **IN_VAULT, variable="fee")) == [
        ("8", "write"),
        ("12", "read"),
        ("12", "read"),
    ]
    assert "reach: privileged, by msg.sender == keeper" in client.call(
        "get_guards", **IN_VAULT, function="setFee"
    )
    flows = client.call("get_dependencies", **IN_VAULT, function="pay", line=14).split("Through")[0]
    assert ("load fee" in flows, "block.number" in flows, "store" in flows) == (True, False, False)
    assert "store credit" in client.call("get_dependencies", **IN_VAULT, function="pay", variable="credit")
    assert "[reentrancy, 1A" in client.call("audit")


def test_answers_follow_edits(client, root):
    assert "[reentrancy" in client.call("audit")
    (root / "src/Vault.sol").write_text(
        VAULT.replace("credit[msg.sender] -= amount;", "").replace(
            "uint256 cut", "credit[msg.sender] -= amount; uint256 cut"
        )
    )
    (root / "src/New.sol").write_text("contract New {}")
    assert "[reentrancy" not in client.call("audit")
    assert "contract New" in client.call("list_contracts")


def test_pages_are_bounded_and_add_up_and_an_edit_ends_them(client, root):
    text = "// " + "é" * 20_000 + "\n" + "".join(f"contract C{n} {{}}\n" for n in range(2000))
    (root / "Big.sol").write_text(text)
    pages, arguments = [], {"file": "Big.sol"}
    while True:
        page, *more = client.request("tools/call", name="get_source", arguments=arguments)["result"][
            "content"
        ]
        pages.append(page["text"])
        if not more:
            break
        arguments["cursor"] = re.search(r'"cursor": "(.*)"', more[0]["text"])[1]
    assert max(len(page.encode()) for page in pages) <= 16_000
    assert re.sub(r"(?m)^\d+: ", "", "".join(pages)).strip() == "Big.sol\n" + text.strip()
    (root / "Big.sol").write_text(text + "contract More {}")
    assert "may have changed" in client.call("get_source", is_error=True, **arguments)
