import pytest

pytest.register_assert_rewrite("support")

from support.program import Run  # noqa: E402
from support.server import Server  # noqa: E402
from support.suites import make_suite  # noqa: E402


def pytest_addoption(parser):
    parser.addoption("--kills", type=int, default=12, help="how often the kill test kills a run")
    parser.addoption("--screenshots", help="a folder for pictures of the HTML report")


@pytest.fixture
def serve():
    servers = []

    def start(*arguments, **options):
        servers.append(Server(*arguments, **options))
        return servers[-1]

    yield start
    for server in servers:
        server.close()


@pytest.fixture
def run(tmp_path):
    return Run(tmp_path / "run")


@pytest.fixture
def suite(tmp_path):
    """Two Reentrancy pairs."""
    return make_suite(tmp_path / "suite")


@pytest.fixture
def study(tmp_path):
    def write(text):
        (tmp_path / "study.toml").write_text(text)
        return tmp_path / "study.toml"

    return write
