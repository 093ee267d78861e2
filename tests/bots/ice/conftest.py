import platformdirs
import pytest

from tourney.cli import main


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    """Stands in for the user's, which no test may touch."""
    monkeypatch.setattr(platformdirs, "user_data_path", lambda *_, **__: tmp_path / "user-data")
    monkeypatch.chdir(tmp_path)
    return tmp_path / "user-data"


@pytest.fixture
def tourney(capsys):
    """Runs the command line and returns its exit status, and its output and errors with single spaces."""

    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        return status, " ".join("".join(capsys.readouterr()).split())

    return run
