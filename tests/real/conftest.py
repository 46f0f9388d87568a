import pytest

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
