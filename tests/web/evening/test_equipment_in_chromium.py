"""The check of equipment, and what a page says of itself, in real Chromium."""

import pytest

from tests.support.web.evenings import running
from tests.support.web.judge_page import PHONE, Tab

SMALL = {"viewport": {"width": 640, "height": 400}, "device_scale_factor": 0.25}
NO_WEBGL = "HTMLCanvasElement.prototype.getContext = () => null"
HIDE = """() => {
  Object.defineProperty(document, "hidden", { value: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""  # headless Chromium hides no tab


def knock(tab, name, press):
    tab.page.fill("#name", name)
    for target in ("#agrees", "#join"):
        press(target)


@pytest.mark.alone
def test_a_browser_that_cannot_play_is_told_why_and_one_that_can_is_watched(tmp_path, browser):
    with running(tmp_path, "--humans", "1", "--break-seconds", "1") as run:
        run.order("fps 240")
        run.expect("now needs 240")
        phone = Tab(browser.new_context(viewport=PHONE, is_mobile=True, has_touch=True), run.link)
        phone.sees("Open the same link on a laptop")
        knock(phone, "Pia", phone.page.tap)
        phone.sees("this browser has no keyboard, no mouse.")
        run.expect("Pia got no seat: no keyboard, no mouse")
        assert phone.fits()

        (context := browser.new_context(**SMALL)).add_init_script(NO_WEBGL)
        old = Tab(context, run.link)
        old.sees("Turn on graphics acceleration")
        old.page.press("#name", "O")
        knock(old, "Ole", old.page.click)
        old.sees("this browser has no WebGL 2.")

        ann = Tab(browser.new_context(**SMALL), run.link)
        ann.page.press("#name", "A")
        knock(ann, "Ann", ann.page.click)
        ann.sees("and 240 are needed")
        run.expect(r"Ann got no seat: \d+ of the 240 frames")
        run.order("fps 0")
        run.expect("Any frame rate")
        ann.page.click("#join")
        ann.sees("Welcome")
        run.order("fps 240")
        ann.page.click("#ready")
        run.expect("Ann: not clicked in")
        run.expect(r"Frame rates and delays: Ann \d+ fps \S+ m?s \(slow\)")
        ann.page.click(".game", position={"x": 5, "y": 300})
        run.expect("Ann: playing")
        ann.page.evaluate(HIDE)
        run.expect("Ann: page hidden")
        assert phone.problems + old.problems + ann.problems == []
