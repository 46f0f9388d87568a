"""Runs `solassay inspect` on files that a test writes."""

import json

from support.program import solassay


def write_files(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder


def inspect(folder, view, *flags, code=0, **options):
    done = solassay("inspect", "--show", view, "--format", "json", *flags, cwd=folder, code=code, **options)
    return json.loads(done.stdout)


def nodes_of(tree):
    stack = [tree]
    while stack:
        node = stack.pop()
        stack.extend(node.get("children", []))
        yield node
