import os
import shutil

import platformdirs
import pytest


@pytest.fixture(autouse=True)
def no_lab_library(tmp_path_factory, monkeypatch):
    """`ice` reads the lab's known players from the user's data folder, which no test may see or touch."""
    folder = tmp_path_factory.mktemp("user-data")
    monkeypatch.setattr(platformdirs, "user_data_path", lambda *_, **__: folder / "tourney")
    monkeypatch.setenv("XDG_DATA_HOME", str(folder))


@pytest.fixture
def browser():
    """The Chromium on PATH. CI must have one."""
    from playwright.sync_api import sync_playwright

    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("there is no Chromium on PATH")
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(
            executable_path=path, args=["--enable-unsafe-swiftshader", "--mute-audio"]
        )
        yield chromium
        chromium.close()
