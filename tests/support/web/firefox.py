"""Stock Firefox on an X display of its own. Marionette reads the page, and xdotool works the keyboard and mouse.

Events that a driver makes inside Firefox would bypass what differs from Chromium, such as its own context menu.
"""

import json
import os
import subprocess
from contextlib import ExitStack, contextmanager

from marionette_driver.marionette import Marionette

from tests.support.waiting import wait_until
from tests.support.web.evenings import PATIENCE

LEFT, RIGHT, THUMB = 1, 3, 8  # as X numbers the buttons
PREFERENCES = {
    "marionette.port": 0,
    "browser.dom.window.dump.enabled": True,  # prints uncaught errors
    "webgl.force-enabled": True,  # without a graphics card
    "media.volume_scale": "0",
    # Marionette turns off updates, telemetry and the like. With these, nothing is left that can leave the machine.
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
}
_MIDDLE = """
const element = document.querySelector(arguments[0]);
if (!element?.checkVisibility() || element.disabled || element.closest("[inert]")) return null;
element.scrollIntoView({ block: "center" });
const { x, y, width, height } = element.getBoundingClientRect();
return [mozInnerScreenX + x + width / 2, mozInnerScreenY + y + height / 2].map(Math.round);
"""


def wait_for(condition):
    return wait_until(condition, PATIENCE)


class Firefox:
    """One window of a running Firefox."""

    def __init__(self, driver, environment, log):
        self.driver, self._environment, self._log = driver, environment, log

    def xdotool(self, *words):
        return subprocess.check_output(["xdotool", *map(str, words)], env=self._environment, timeout=PATIENCE)

    def shows_a_menu(self):
        return len(self.xdotool("search", "--onlyvisible", "--class", "firefox").split()) > 1

    def evaluate(self, script, *arguments):
        return self.driver.execute_script(script, arguments, sandbox=None)

    def next_frames(self):
        """Firefox hands a move of the mouse to the page with a frame."""
        self.evaluate("return new Promise(requestAnimationFrame).then(() => new Promise(requestAnimationFrame))")

    def texts(self, selector):
        return self.evaluate("return [...document.querySelectorAll(arguments[0])].map((e) => e.innerText)", selector)

    def sees(self, text, within="body"):
        wait_for(lambda: any(text in shown for shown in self.texts(within)))

    def click(self, selector):
        self.xdotool("mousemove", *wait_for(lambda: self.evaluate(_MIDDLE, selector)), "click", LEFT)

    def type(self, selector, text):
        self.click(selector)
        self.xdotool("type", text)
        wait_for(lambda: self.evaluate("return document.querySelector(arguments[0]).value", selector) == text)

    def problems(self, link):
        """The uncaught errors of the pages under that link."""
        return [line for line in self._log.read_text().splitlines() if line.startswith(f"JavaScript error: {link}")]


@contextmanager
def _started(*command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def launched(folder, width=800, height=600):
    """`folder` takes the profile and the log."""
    (folder / "user.js").write_text("".join(f'user_pref("{k}", {json.dumps(v)});\n' for k, v in PREFERENCES.items()))
    log, port = folder / "firefox.log", folder / "MarionetteActivePort"
    with ExitStack() as stack:
        screen = ["-screen", "0", f"{width}x{height}x24"]
        x = stack.enter_context(_started("Xvfb", "-displayfd", "1", *screen, stdout=subprocess.PIPE, text=True))
        environment = {"PATH": os.environ["PATH"], "HOME": str(folder), "DISPLAY": f":{int(x.stdout.readline())}"}
        environment["MOZ_REMOTE_SETTINGS_DEVTOOLS"] = "1"  # or it ignores services.settings.server
        command = ["firefox-esr", "--marionette", "--profile", folder, "--width", str(width), "--height", str(height)]
        output = stack.enter_context(log.open("w"))
        process = stack.enter_context(_started(*command, env=environment, stdout=output, stderr=output))
        wait_for(lambda: process.poll() is not None or (port.exists() and port.read_text()))
        assert process.poll() is None, log.read_text()
        driver = Marionette("127.0.0.1", int(port.read_text()))
        driver.start_session({"timeouts": {"script": PATIENCE * 1000}})
        stack.callback(driver.delete_session)
        firefox = Firefox(driver, environment, log)
        firefox.xdotool("search", "--sync", "--onlyvisible", "--class", "firefox", "windowfocus")  # no window manager
        yield firefox
