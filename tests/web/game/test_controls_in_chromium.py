"""The keyboard and the mouse as browsers deliver them, through the game's own listeners, with nothing to draw."""

import numpy as np
import pytest

from tests.support.web.evenings import running
from tests.support.web.judge_page import LAPTOP, Tab

DEVICES = """async () => {
  const { Devices } = await import("./static/game/input/devices.js");
  const { Keys } = await import("./static/game/input/keys.js");
  window.keys = new Keys({ FULL_TURN: 2 ** 40 }, {}, () => null, () => 0);
  window.devices = new Devices(document.querySelector("h1"), keys, () => {});
}"""
TURNS = """(gestures) => gestures.map(([period, moves]) => {
  const start = (keys.yaw = 2 ** 30);
  window.time = (window.time ?? 0) + 1000;
  for (const movementX of moves) {
    const event = new MouseEvent("mousemove", { movementX });
    document.dispatchEvent(Object.defineProperty(event, "timeStamp", { value: (time += period) }));
  }
  return (keys.yaw - start) / devices.turnPerCount;
})"""
NO_RAW_INPUT = """const lock = Element.prototype.requestPointerLock;
Element.prototype.requestPointerLock = function (options) {
  return options ? Promise.reject(new DOMException("", "NotSupportedError")) : lock.call(this);
};"""


def flicks(count):
    """Synthetic: minimum-jerk strokes of 60 to 250 ms, between slow moves, reported at 10 to 1,000 Hz."""
    rng = np.random.default_rng(1)
    for _ in range(count):
        period, duration = float(rng.choice([1, 7, 8, 16.7, 33.3, 50, 100])), rng.uniform(60, 250)
        share = np.clip((np.arange(duration / period + 2) - rng.random()) * period / duration, 0, 1)
        path = rng.choice([-1, 1]) * rng.uniform(300, 5000) * share**3 * (10 - 15 * share + 6 * share**2)
        yield period, [3, 3, *np.diff(path.round(), prepend=0).tolist(), 3, 3]


def take_the_mouse(tab):
    tab.page.evaluate(DEVICES)
    tab.page.click("h1")
    tab.page.wait_for_function("() => devices.locked")


def held(tab):
    now = tab.page.evaluate("keys.take(), keys.take()")
    return {name: value for name, value in now.items() if name not in ("yaw", "pitch", "seen")}


def caps(tab):
    return "".join(tab.page.locator(".controls-table tr:first-child kbd").all_inner_texts())


@pytest.mark.alone
def test_the_controls(tmp_path, browser):
    """One test, because starting Chromium and an evening is most of the cost."""
    with running(tmp_path, "--humans", "1") as run:
        laptop = browser.new_context(viewport=LAPTOP)
        laptop.add_init_script(NO_RAW_INPUT)
        tab = Tab(laptop, run.link)
        tab.join("Ann")
        take_the_mouse(tab)
        spikes_are_dropped_and_flicks_pass(tab)
        command_leaves_no_key_down(tab)
        tab.page.evaluate("devices.dispose()")
        help_shows_the_letters_of_a_french_keyboard(tab)
        a_new_tab_gets_the_seat_and_the_keys_as_they_were_bound(tab, laptop, run.link)
        assert tab.problems == []


def spikes_are_dropped_and_flicks_pass(tab):
    spikes = [[3, 3, 900, 3, 3], [3, 3, -900, 3, 3], [80, 80, -700, 80, 80], [3, 900, -900, 3], [3, 3, 900]]
    assert tab.page.evaluate(TURNS, [(8, moves) for moves in spikes]) == [12, 12, 320, 6, 6]
    real = list(flicks(1000))
    assert tab.page.evaluate(TURNS, real) == [sum(moves) for _, moves in real]


def command_leaves_no_key_down(tab):
    keyboard = tab.page.keyboard
    keyboard.down("KeyW")
    assert held(tab) == {"forward": 1}
    keyboard.press("Meta")
    assert held(tab) == {}
    keyboard.down("KeyW")  # a repeat, if it is in fact still down
    assert held(tab) == {"forward": 1}
    keyboard.up("KeyW")


def help_shows_the_letters_of_a_french_keyboard(tab):
    assert caps(tab) == "WASD"
    tab.page.evaluate("dispatchEvent(new KeyboardEvent('keydown', { code: 'KeyQ', key: 'a' }))")
    assert caps(tab) == "ZQSD"
    tab.sees("Press A for the judging gun")


def a_new_tab_gets_the_seat_and_the_keys_as_they_were_bound(tab, laptop, link):
    tab.page.click("button:has([data-control=KeyW])")
    tab.page.keyboard.press("Control")
    tab.sees("The browser keeps that key")
    tab.page.keyboard.press("KeyE")
    tab.page.click("button:has([data-control=KeyD])")
    tab.page.keyboard.press("KeyS")
    assert caps(tab) == "EQDS"
    tab.page.close()
    again = Tab(laptop, link)
    again.sees("Welcome, Ann")
    take_the_mouse(again)
    for key, wish in (("KeyE", {"forward": 1}), ("KeyW", {}), ("KeyS", {"right": 1}), ("KeyD", {"forward": -1})):
        again.page.keyboard.down(key)
        assert held(again) == wish
        again.page.keyboard.up(key)
        assert held(again) == {}
