import pytest

from patchlens.cli.main import main
from tests.helpers import needs
from tools.local_server import running


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with running(tmp_path_factory.mktemp("data"), PATCHLENS_HOSTS="127.0.0.1,phone.test") as started:
        yield started.url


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
