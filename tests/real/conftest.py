import pytest

from support.auditing import audit
from support.inspecting import write_files
from support.reviewing import script
from support.suites import VULNERABLE


@pytest.fixture
def prove(serve, tmp_path):
    def run(test, *flags, source=VULNERABLE, code=(0, 1), files=None, **options):
        project = write_files(
            tmp_path / "project",
            {"foundry.toml": "", "src/Vault.sol": source.replace("NUMBER", "1")} | (files or {}),
        )
        run.server = serve(script(test=test if callable(test) else lambda _: test))
        run.project = project
        report = audit(
            project, *run.server.flags, "--prove", "--cache", tmp_path / "cache", *flags, code=code, **options
        )
        [run.finding] = report["findings"]
        return run.finding["test"]

    return run
