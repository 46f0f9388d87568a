"""How long it takes, and how much memory, to refuse input past each limit."""

import shutil
from pathlib import Path

from common import PROGRAM, against, measure
from support.limits import CASES


def main(folder: Path) -> None:
    usages = {}
    for name, case in CASES.items():
        place = folder / "case"
        place.mkdir()
        case.write(place)
        (place / "input").touch()
        script = f'"$0" {case.command} <input; test $? = {case.code}'
        usages[name] = measure(["sh", "-c", script, PROGRAM], place)
        print(f"{name:<16}{usages[name].wall:6.2f} s{usages[name].peak_mib:7.0f} MiB")
        shutil.rmtree(place)
    wall, peak = max(one.wall for one in usages.values()), max(one.peak_mib for one in usages.values())
    print(f"at worst: {wall:.1f} s {against(wall, 10)}, {peak:.0f} MiB {against(peak, 2048)}")
