"""The language server on a real protocol beside a warm `forge lint`, and its memory over 1,000 edits.

`SOLASSAY_PROJECT` names the folder of Aave v3, from the set of heavily audited projects.
"""

import os
import re
import shutil
import time
from pathlib import Path
from statistics import median

from audit import FORGE, SOLC, in_turn
from common import PROGRAM, against
from support.editing import Editor

FILES = (
    "protocol/pool/Pool.sol",
    "protocol/tokenization/AToken.sol",
    "protocol/libraries/logic/SupplyLogic.sol",
    "protocol/libraries/math/WadRayMath.sol",
)


def seconds_for_edits(editor: Editor, path: Path, count: int) -> list[float]:
    """Each edit adds another function to the file's last contract."""
    text, times = path.read_text().rstrip(), []
    editor.open(path.as_uri(), text)
    for number in range(count):
        edited = f"{text[:-1]}function f{number}() internal pure returns (uint) {{ return {number}; }} }}"
        start = time.monotonic()
        editor.edit(path.as_uri(), edited)
        times.append(time.monotonic() - start)
    editor.notify("textDocument/didClose", textDocument={"uri": path.as_uri()})
    return times


def resident_mib(editor: Editor) -> float:
    return (
        int(re.findall(r"VmRSS:\s*(\d+)", Path(f"/proc/{editor.process.pid}/status").read_text())[0]) / 1024
    )


def main(folder: Path) -> None:
    if "SOLASSAY_PROJECT" not in os.environ:
        raise SystemExit("set SOLASSAY_PROJECT to the folder of Aave v3")
    project = Path(shutil.copytree(os.environ["SOLASSAY_PROJECT"], folder / "project"))
    os.environ.update(FOUNDRY_OFFLINE="true")
    settings = project / "foundry.toml"
    original = settings.read_text()
    settings.write_text(re.sub(r"(?m)^solc\w* *=.*", f'solc = "{SOLC}"', original))
    [forge] = in_turn([([FORGE, "lint", "src"], project)], 5)
    settings.write_text(original)
    print(f"forge lint: {forge.wall:.3f} s")
    editor = Editor(PROGRAM, project)
    for name in FILES:
        wait = median(seconds_for_edits(editor, project / "src/contracts" / name, 15))
        verdict = against(wait, max(forge.wall / 10, 0.1))
        print(f"{name}: {wait:.3f} s, {wait / forge.wall:.2f} of forge lint {verdict}")
    path, sizes = project / "src/contracts" / FILES[1], []
    text = path.read_text()
    editor.open(path.as_uri(), text)
    for number in range(1, 1001):
        editor.edit(path.as_uri(), f"{text}\nuint constant C{number} = {number};")
        if number % 100 == 0:
            sizes.append(f"{resident_mib(editor):.0f}")
    print("MiB after each 100 edits:", *sizes)
    editor.close()
