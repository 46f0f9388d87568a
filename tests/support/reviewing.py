"""A script that answers each stage of a review. It is no model: tests say what it replies."""

import json
import re

from support.server import REENTRANCY, answer, completion, error

LOGIC = {
    "name": "Wrong share formula",
    "definition": "Shares are priced wrongly.",
    "manifestation": "Too many.",
}


def between(tag, prompt):
    return re.search(rf"<{tag}>\n(.*?)\n</{tag}>", prompt, re.DOTALL)[1]


def line_of(code, prompt):
    """The number that the prompt gives the first line with that code, if it has one."""
    found = re.search(rf"^(\d+): .*{re.escape(code)}", between("source", prompt), re.MULTILINE)
    return found and int(found[1])


def function_at(line, prompt):
    above = between("source", prompt).split(f"\n{line}: ")[0]
    return re.findall(r"function (\w+)", above)[-1]


def stage_of(call):
    if "<claim>" not in call.prompt:
        return "discovery"
    return "test" if "Foundry test" in call.prompt else "verification"


def at_the_call(prompt, finding=REENTRANCY):
    line = line_of(".call{", prompt)
    return [finding | {"function": function_at(line, prompt), "line": line}] if line else []


def verdict(ruling, severity="high", lines=None, reasoning="I checked the order."):
    def reply(prompt):
        cited = [int(re.search(r"It is at line (\d+)", prompt)[1])] if lines is None else lines
        return {"reasoning": reasoning, "lines": cited, "verdict": ruling, "severity": severity}

    return reply


def script(discover=at_the_call, verify=None, test=None):
    """Each stage is a function of the prompt. One that gives None is a server's error."""
    verify = verify or verdict("confirmed")

    def reply(call):
        stage = stage_of(call)
        said = {"discovery": discover, "verification": verify, "test": test}[stage](call.prompt)
        if said is None:
            return error(400, "scripted failure")
        if stage == "discovery":
            return completion(answer(*said))
        return completion(json.dumps({"property": "p", "test": said} if stage == "test" else said))

    return reply


def prompts(server, stage):
    return [call.prompt for call in server.calls if stage_of(call) == stage]
