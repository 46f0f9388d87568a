"""A scripted agent in each of the three APIs. It is no model: tests say what it calls and answers."""

import json
from dataclasses import dataclass

from support.server import Reply, completion, error, ollama_pages, ollama_reply

APIS = ("compatible", "anthropic", "ollama")


@dataclass
class Turn:
    """One request, the same in every API."""

    text: str  # The system prompt and the first message.
    results: list  # Of every tool call so far.
    may_call: bool
    tools: list

    @property
    def is_verdict(self):
        return "<claim>" in self.text


def read_turn(api, body):
    """Refuses what the services refuse: a call with no result, or arguments that are no object."""
    messages = body["messages"]
    text = body.get("system", "") + "\n".join(
        one["content"]
        for one in messages
        if one["role"] in ("system", "user") and isinstance(one["content"], str)
    )
    if api == "anthropic":
        blocks = [block for one in messages if isinstance(one["content"], list) for block in one["content"]]
        calls = [block for block in blocks if block["type"] == "tool_use"]
        results = [block for block in blocks if block["type"] == "tool_result"]
        assert [one["id"] for one in calls] == [one["tool_use_id"] for one in results]
        assert all(isinstance(one["input"], dict) for one in calls)
        assert not calls or (body["tools"] and blocks[0]["signature"] == "signed")
        tools = [one["name"] for one in body.get("tools", []) if one["input_schema"]]
    else:
        calls = [call for one in messages for call in one.get("tool_calls", [])]
        results = [one for one in messages if one["role"] == "tool"]
        arguments = [call["function"]["arguments"] for call in calls]
        if api == "ollama":
            assert [one["function"]["name"] for one in calls] == [one["tool_name"] for one in results]
        else:
            assert [one["id"] for one in calls] == [one["tool_call_id"] for one in results]
            arguments = map(json.loads, arguments)
        assert all(isinstance(one, dict) for one in arguments)
        tools = [one["function"]["name"] for one in body.get("tools", []) if one["function"]["parameters"]]
    is_held = any(key in body for key in ("format", "response_format", "output_config"))
    return Turn(text, [one["content"] for one in results], bool(tools) and not is_held, tools)


def write_reply(api, said, serial):
    """`said` is an answer, or a list of calls: a name and its arguments, or their raw text."""
    calls = [(f"c{serial}x{i}", *call) for i, call in enumerate(said)] if isinstance(said, list) else []
    text = "" if calls else said if isinstance(said, str) else json.dumps(said)
    if api == "anthropic":
        content = [
            {"type": "thinking", "thinking": "Hm.", "signature": "signed"},
            {"type": "text", "text": text},
        ]
        content += [
            {"type": "tool_use", "id": key, "name": name, "input": given} for key, name, given in calls
        ]
        usage = {"input_tokens": 100_000, "output_tokens": 10}
        return Reply({"content": content, "stop_reason": "tool_use" if calls else "end_turn", "usage": usage})
    if api == "ollama":
        reply = ollama_reply(text)
        reply.body["prompt_eval_count"] = 100_000
        reply.body["message"]["tool_calls"] = [
            {"function": {"name": name, "arguments": given}} for _, name, given in calls
        ]
        return reply
    calls = [
        {
            "id": key,
            "function": {"name": name, "arguments": given if isinstance(given, str) else json.dumps(given)},
        }
        for key, name, given in calls
    ]
    usage = {"prompt_tokens": 100_000, "completion_tokens": 10}
    return completion(text or None, "tool_calls" if calls else "stop", usage, tool_calls=calls)


class Agent:
    """`act` takes a `Turn`, and gives what to say or a `Reply`."""

    def __init__(self, serve, api, act):
        self.api, self.act, self.turns = api, act, []
        self.server = serve(self.reply, pages=ollama_pages("m") if api == "ollama" else None)
        if api == "ollama":
            self.server.pages["/api/show"] = {"capabilities": ["completion", "tools"]}
        self.flags = (
            "--model",
            f"{api}/m",
            "--base-url",
            self.server.root if api == "ollama" else self.server.url,
        )

    def reply(self, call):
        if not call.body["messages"]:
            return ollama_reply("")
        try:
            turn = read_turn(self.api, call.body)
        except (AssertionError, KeyError, ValueError) as fault:
            return error(400, f"a malformed conversation: {fault!r}")
        self.turns.append(turn)
        said = self.act(turn)
        return said if isinstance(said, Reply) else write_reply(self.api, said, len(turn.results))
