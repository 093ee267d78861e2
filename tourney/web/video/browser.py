"""Draws scenes in a headless Chromium. The page gets its files straight from us, so no port is opened."""

import base64
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import Browser, Route, ViewportSize, sync_playwright
from playwright.sync_api import Error as BrowserError

from tourney.errors import InputError
from tourney.gamedata.physics import GAME_SECONDS_PER_SECOND
from tourney.web.server import STATIC
from tourney.web.video.scenes import Scene, Style, frame_count

SAMPLE_RATE = 44_100
_PROGRAMS = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "chrome",
    "microsoft-edge",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    r"%ProgramFiles%\Google\Chrome\Application\chrome.exe",
    r"%ProgramFiles(x86)%\Microsoft\Edge\Application\msedge.exe",
)
_FLAGS = ("--enable-gpu", "--enable-unsafe-swiftshader")  # a graphics card if there is one, and software if not
_PAGE = ViewportSize(width=960, height=540)  # at any size of video, so that its words keep their proportions
_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css"}


def find_browser(named: str | None) -> str:
    for program in (named,) if named else map(os.path.expandvars, _PROGRAMS):
        if found := shutil.which(Path(program).expanduser()):
            return found
    problem = f"there is no program {named}" if named else "none was found on the PATH"
    raise InputError(f"a video needs Chromium, Chrome or Edge, and {problem}. Install one, or name it with --browser")


@contextmanager
def open_browser(program: str) -> Iterator[Browser]:
    """It ignores Ctrl-C and the like, which are for the caller to act on."""
    with sync_playwright() as playwright:
        try:
            browser = playwright.chromium.launch(
                executable_path=program, args=_FLAGS, handle_sigint=False, handle_sigterm=False, handle_sighup=False
            )
            try:
                yield browser
            finally:
                with suppress(Exception):  # all that playwright raises once its own process has gone
                    browser.close()
        except BrowserError as error:
            cause = error.message.strip().splitlines()[0]
            raise InputError(f"{program} could not draw the video: {cause}. Name another with --browser") from error


class ScenePage:
    """One scene in a tab of its own. Take all of its `pictures`, and then its `sound`."""

    def __init__(self, browser: Browser, scene: Scene, style: Style) -> None:
        self._scene, self._style, self._frames = scene, style, frame_count(scene.length, style)
        self._page = page = browser.new_page(viewport=_PAGE, device_scale_factor=style.height / _PAGE["height"])
        page.set_default_timeout(300_000)
        page.route("**", self._answer)
        page.goto("http://localhost/static/replay/video.html?best")
        words = {"names": scene.names, "kinds": scene.kinds, "title": scene.title, "rehearsal": scene.rehearsal}
        sound = {"seconds": self._frames / style.fps, "sampleRate": SAMPLE_RATE}
        page.evaluate(
            "(how) => video.open(how)", {"start": scene.start, "firstPerson": style.first_person, **words, **sound}
        )

    def pictures(self) -> Iterator[bytes]:
        """Each frame, as a JPEG file."""
        for frame in range(self._frames):
            time = self._scene.start + (seconds := frame / self._style.fps) * GAME_SECONDS_PER_SECOND
            self._page.evaluate("(frame) => video.show(...frame)", [time, self._scene.followed(time), seconds])
            yield self._page.screenshot(type="jpeg", quality=98, caret="initial")

    def sound(self) -> Iterator[bytes]:
        """A second at a time, as 16-bit samples for the left and right in turn."""
        for second in range(self._page.evaluate("video.finishSound()")):
            yield base64.b64decode(self._page.evaluate("(second) => video.sound(second)", second))

    def close(self) -> None:
        with suppress(Exception):
            self._page.close()

    def _answer(self, route: Route) -> None:
        stream, recording = self._scene.stream, self._scene.recording
        match urlsplit(route.request.url).path.split("/")[1:]:
            case ["scene"]:
                route.fulfill(json=stream.info(recording))
            case ["scene", number]:
                route.fulfill(json=stream.chunk(recording, int(number)))
            case ["static", *parts] if (file := STATIC.joinpath(*parts)).suffix in _TYPES:
                route.fulfill(path=file, content_type=_TYPES[file.suffix])
            case _:
                route.abort()
