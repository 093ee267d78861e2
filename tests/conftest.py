import platformdirs
import pytest


@pytest.fixture(autouse=True)
def no_lab_library(tmp_path_factory, monkeypatch):
    """`ice` reads the lab's known players from the user's data folder, which no test may see or touch."""
    folder = tmp_path_factory.mktemp("user-data")
    monkeypatch.setattr(platformdirs, "user_data_path", lambda *_, **__: folder)
    monkeypatch.setenv("XDG_DATA_HOME", str(folder))
