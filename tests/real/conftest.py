import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from support.auditing import audit
from support.inspecting import write_files
from support.reviewing import script
from support.suites import VULNERABLE


@pytest.fixture
def prove(serve, tmp_path):
    # One server, since another would not share its answers.
    server = serve()

    def run(test, *flags, source=VULNERABLE, code=(0, 1), files=None, **options):
        project = write_files(
            tmp_path / "project",
            {"foundry.toml": "", "src/Vault.sol": source.replace("NUMBER", "1")} | (files or {}),
        )
        server.script = script(test=test if callable(test) else lambda _: test)
        server.calls.clear()
        run.server = server
        run.project = project
        report = audit(
            project, *run.server.flags, "--prove", "--cache", tmp_path / "cache", *flags, code=code, **options
        )
        [run.finding] = report["findings"]
        return run.finding["test"]

    return run


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(
            executable_path=shutil.which("chromium"),
            # Chromium's sandbox does not start as root.
            chromium_sandbox=os.geteuid() != 0,
            args=["--disable-background-networking"],
        )
        yield chromium
        chromium.close()


@pytest.fixture
def shoot(request):
    def save(what, name):
        if folder := request.config.getoption("screenshots"):
            what.screenshot(path=Path(folder) / f"{name}.png")

    return save
