"""`mcp` with the official SDK's client, on OpenZeppelin."""

import asyncio

import pytest
from mcp import Client, StdioServerParameters

from support.program import CACHE, PROGRAM

ERC20 = {"file": "token/ERC20/ERC20.sol", "contract": "ERC20"}
CALLS = {
    "list_contracts": ({"path": "token/ERC20"}, "abstract contract ERC20 is Context"),
    "list_functions": (ERC20, "Context._msgSender()"),
    "get_source": (ERC20 | {"function": "transfer"}, "_transfer(owner, to, value);"),
    "get_cfg": (ERC20 | {"function": "_update"}, "if from == address(0) goto"),
    "get_ssa": (
        ERC20 | {"function": "_approve(address,address,uint256,bool)"},
        "store _allowances[%owner][%spender]",
    ),
    "get_callers": (ERC20 | {"function": "_mint"}, "ERC4626._deposit"),
    "get_callees": (ERC20 | {"function": "transferFrom"}, "ERC20._spendAllowance"),
    "get_storage": (ERC20 | {"function": "transfer"}, "write _balances[msg.sender]"),
    "get_guards": ({"file": "access/Ownable.sol", "contract": "Ownable"}, "reach: privileged"),
    "get_dependencies": (ERC20 | {"function": "_update", "variable": "_totalSupply"}, "load _totalSupply"),
    "search": ({"text": "function mulDiv("}, "utils/math/Math.sol:"),
    "get_overview": ({"path": "access"}, "| `_owner` |"),
    "get_layout": (ERC20, "mapping(address => uint256)"),
    "audit": ({}, "No findings of medium severity or worse in 248 files."),
}


@pytest.mark.parametrize(("mode", "version"), [("auto", "2026-07-28"), ("legacy", "2025-11-25")])
def test_every_tool(mode, version):
    async def session():
        server = StdioServerParameters(
            command=str(PROGRAM), args=["mcp"], cwd=CACHE / "corpus/node_modules/openzeppelin-5"
        )
        async with Client(server, mode=mode) as client:
            assert client.protocol_version == version
            assert [tool.name for tool in (await client.list_tools()).tools] == list(CALLS)
            assert (await client.call_tool("get_source", {"file": "../solady/src/auth/Ownable.sol"})).is_error
            for tool, (arguments, wanted) in CALLS.items():
                result = await client.call_tool(tool, arguments)
                assert not result.is_error
                assert wanted in result.content[0].text

    asyncio.run(session())
