import os

import pytest

from patchlens.cli.main import main
from tests.helpers import needs
from tests.wheel import build_and_install
from tools.local_server import running


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers(config):
    """A few tests are quicker in one process, and can be debugged there. None leaves the number to xdist."""
    files = {argument.partition("::")[0] for argument in config.args}
    return 0 if config.option.keyword or (len(files) == 1 and files.pop().endswith(".py")) else None


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_setupnodes():
    """Every core has a process of its own, so these libraries' threads would only spin."""
    os.environ.update(OPENBLAS_NUM_THREADS="1", OPENCV_FOR_THREADS_NUM="1")


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """Shared by whichever files run in this process, so a test that looks at a record needs a chart of its own."""
    with running(tmp_path_factory.mktemp("data"), PATCHLENS_HOSTS="127.0.0.1,phone.test") as started:
        yield started.url


@pytest.fixture(scope="session")
def installed(tmp_path_factory):
    return build_and_install(tmp_path_factory.mktemp("wheel"))


@pytest.fixture
def tesseract():
    from patchlens.vision.tesseract import program  # noqa: PLC0415

    needs(program(), "Tesseract")


@pytest.fixture
def command(capsys):
    """Runs the command in this process, and gives its status, output and errors."""

    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        return status, *capsys.readouterr()

    return run
