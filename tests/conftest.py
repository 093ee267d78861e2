import os
import shutil

import platformdirs
import pytest

from tests.support.paths import SMALL_MAP
from tourney.arena.maps.catalogue import load_map


@pytest.fixture(autouse=True)
def no_lab_library(tmp_path_factory, monkeypatch):
    """`ice` reads the lab's known players from the user's data folder, which no test may see or touch."""
    folder = tmp_path_factory.mktemp("user-data")
    monkeypatch.setattr(platformdirs, "user_data_path", lambda *_, **__: folder / "tourney")
    monkeypatch.setenv("XDG_DATA_HOME", str(folder))


def _missing(program):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"there is no {program} on PATH")


@pytest.fixture
def browser():
    """The Chromium on PATH. CI must have one."""
    from playwright.sync_api import sync_playwright

    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if path is None:
        _missing("Chromium")
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(
            executable_path=path, args=["--enable-unsafe-swiftshader", "--mute-audio"]
        )
        yield chromium
        chromium.close()


@pytest.fixture
def firefox(tmp_path_factory):
    """Debian's Firefox. CI must have it."""
    for program in ("firefox-esr", "Xvfb", "xdotool"):
        if shutil.which(program) is None:
            _missing(program)
    from tests.support.web.firefox import launched

    with launched(tmp_path_factory.mktemp("firefox")) as window:
        yield window


@pytest.fixture(scope="session")
def sample_path():
    return SMALL_MAP


@pytest.fixture(scope="session")
def shed(sample_path):
    """A hall 1536 by 768 with a crate in the middle, a loft and a ramp at each end, and one pad."""
    return load_map(str(sample_path))
