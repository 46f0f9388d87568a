"""Runs the built program as a user would, and reads what it leaves behind."""

import json
import os
import socket
import sqlite3
import subprocess
import time
from contextlib import closing
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ.get("SOLASSAY", ROOT / "build/solassay"))
CACHE = Path(os.environ.get("SOLASSAY_CACHE", Path.home() / ".cache/solassay"))
DATASETS = ROOT.parent / "shared/datasets"
STUDY_SUITE = DATASETS / "defects-and-bugs"
needs_study = pytest.mark.skipif(not DATASETS.exists(), reason="the study's data is not beside the checkout")
BUNDLED_SUITE = ROOT / "data/suite"


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def environment(extra=None):
    """No real key is passed on, and Ollama's address is one where nothing listens."""
    kept = {name: value for name, value in os.environ.items() if not name.endswith("_API_KEY")}
    return kept | {"OLLAMA_HOST": f"127.0.0.1:{free_port()}"} | (extra or {})


def start(*arguments, env=None, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True} | options
    return subprocess.Popen([PROGRAM, *map(str, arguments)], env=environment(env), **options)


def solassay(*arguments, code=0, stdin="", **options):
    """Fails the test unless the exit code is `code`; None accepts any."""
    with start(*arguments, stdin=subprocess.PIPE, **options) as process:
        try:
            out, err = process.communicate(stdin, timeout=1800)
        finally:
            process.kill()
    assert code in (None, process.returncode), f"exit {process.returncode}\n{err}\n{out[-2000:]}"
    return subprocess.CompletedProcess(arguments, process.returncode, out, err)


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.005)


def pick(rows, policy="strict", **wanted):
    [found] = [row for row in rows if (wanted | {"policy": policy}).items() <= row.items()]
    return found


def counts(row):
    return row["tp"], row["fp"], row["tn"], row["fn"], row["failed"]


class Run:
    """A run's folder."""

    def __init__(self, folder):
        self.folder = folder
        self.store = folder / "store.sqlite"

    def bench(self, *arguments, **options):
        return solassay("bench", *arguments, "--out", self.folder, **options)

    def start(self, *arguments, **options):
        return start("bench", *arguments, "--out", self.folder, **options)

    def results(self):
        return json.loads((self.folder / "results.json").read_text())

    def row(self, policy="strict", **wanted):
        return pick(self.results()["rows"], policy, **wanted)

    def all_counts(self):
        return {
            (row["model"], row["experiment"], row["policy"]): counts(row) for row in self.results()["rows"]
        }

    def query(self, sql):
        with closing(sqlite3.connect(self.store)) as database:
            return database.execute(sql).fetchall()

    def bytes_on_disk(self):
        return b"".join(path.read_bytes() for path in self.folder.iterdir())
