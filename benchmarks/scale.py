"""Runs the study's 15,840 jobs and ten times as many, and writes and opens the report of the first."""

import os
import shutil
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from common import FILES, PROGRAM, Usage, against, bench, measure
from service import Service

MODELS = 18
JOBS = MODELS * 5 * FILES


def run(folder: Path, repeats: int) -> Usage:
    folder.mkdir()
    flags = [f"--model=vllm/m{number}" for number in range(MODELS)]
    usage = bench(folder, 5, JOBS * repeats, *flags, f"--base-url={Service().url}/v1", f"--repeats={repeats}")
    store = (folder / "run/store.sqlite").stat().st_size / 2**20
    print(
        f"{JOBS * repeats} jobs: {usage.wall:.1f} s, CPU {usage.cpu:.1f} s, store {store:.0f} MiB,"
        f" memory {usage.peak_mib:.0f} MiB {against(usage.peak_mib, 200)}"
    )
    return usage


def open_report(path: Path) -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"),
            chromium_sandbox=os.geteuid() != 0,
            args=["--disable-background-networking"],
        )
        page = browser.new_page(offline=True)
        start = time.monotonic()
        page.goto(path.as_uri())
        page.locator(".lead").wait_for()
        opened = time.monotonic()
        page.locator("#verdict a[href*='row=']").first.click()
        page.locator("#evidence td a").first.click()
        page.locator("pre.reply").first.wait_for()
        print(f"  opens in {opened - start:.1f} s; a raw reply {time.monotonic() - opened:.1f} s later")


def main(folder: Path) -> None:
    small, large = run(folder / "small", 1), run(folder / "large", 10)
    print(f"time grew {large.wall / small.wall:.1f} times, and CPU time {large.cpu / small.cpu:.1f} times")
    page = folder / "report.html"
    written = measure([PROGRAM, "report", "small/run", "--out", page], folder)
    print(f"report of {JOBS} jobs: {page.stat().st_size / 2**20:.1f} MiB, written in {written.wall:.1f} s")
    open_report(page)
