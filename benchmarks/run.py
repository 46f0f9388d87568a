"""Runs the named benchmarks, or all that need no project from outside."""

import argparse
import tempfile
from pathlib import Path

import audit
import editor
import front_end
import limits
import overhead
import pairs
import replay
import scale

BENCHMARKS = {
    "scale": scale.main,
    "overhead": overhead.main,
    "replay": replay.main,
    "front-end": front_end.main,
    "audit": audit.main,
    "editor": editor.main,
    "limits": limits.main,
    "pairs": pairs.main,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="|".join(BENCHMARKS))
    names = parser.parse_args().names or [name for name in BENCHMARKS if name != "editor"]
    if unknown := set(names) - set(BENCHMARKS):
        parser.error(f"there is no benchmark {unknown.pop()}")
    for name in names:
        with tempfile.TemporaryDirectory() as folder:
            BENCHMARKS[name](Path(folder))
