"""The renderer, the replay and the judging of clips in Chromium, on a rehearsal that the arena has played."""

import io
import json
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager

import numpy as np
import pytest
from matplotlib.image import imread

from tests.support.paths import SMALL_MAP, SUPPORT
from tests.support.web.proxy import proxied
from tourney.cli import main
from tourney.record.reader import TournamentReader

NAME = "Di <img src=x>"
UPRIGHT, SIDEWAYS = {"width": 390, "height": 664}, {"width": 664, "height": 340}
FRAMES = """async (count) => {
  while (count--) await new Promise((resolve) => requestAnimationFrame(resolve));
}"""
HIDE = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
LOSE_CONTEXT = """() => {
  window.loss = document.querySelector("canvas").getContext("webgl2").getExtension("WEBGL_lose_context");
  loss.loseContext();
}"""
IS_TRUE_TO_SHAPE = """() => {
  const { width, height, clientWidth, clientHeight } = document.querySelector("canvas");
  return Math.abs(width / height / (clientWidth / clientHeight) - 1) < 0.05;
}"""


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    path = tmp_path_factory.mktemp("rehearsal") / "t.db"
    flags = "--rounds 1 --minutes 0.75 --bots hunter --stand-ins 3 --natives 1 --seed 2"
    assert main(["run", *flags.split(), "--maps", str(SMALL_MAP), "--out", str(path)]) == 0
    return path


@pytest.fixture
def rehearsal(played, tmp_path):
    """A copy for each test, since judging a clip adds a vote to the file."""
    return shutil.copy(played, tmp_path / "rehearsal.db")


@contextmanager
def replay_page(browser, *arguments, real_frames=False, failing=False):
    """With `failing`, the test makes requests fail, which the browser logs."""
    command = [sys.executable, "-m", "tourney", "replay", *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            link = next(found[0] for line in server.stdout if (found := re.search(r"http://\S+", line)))
            # A wide page with few pixels and few frames, since WebGL is software here.
            page = browser.new_page(viewport={"width": 800, "height": 400}, device_scale_factor=0.25)
            if not real_frames:
                page.add_init_script("requestAnimationFrame = (draw) => setTimeout(() => draw(performance.now()), 300)")
                page.add_init_script("cancelAnimationFrame = (request) => clearTimeout(request)")
            problems = []
            page.on("dialog", lambda dialog: dialog.accept())
            page.set_default_timeout(90_000)
            page.on("pageerror", lambda error: problems.append(error))
            page.on("console", lambda line: line.type == "error" and problems.append(line.text))
            yield page, link
            page.close()
            assert [p for p in problems if not (failing and str(p).startswith("Failed to load resource"))] == []
        finally:
            server.terminate()


def test_a_clip_is_judged_and_scored_and_the_round_replayed(browser, rehearsal, capsys):
    """One test, because starting Chromium and compiling the shaders is much of the cost."""
    judge_a_clip(browser, rehearsal, capsys)
    watch_the_replay(browser, rehearsal)


def judge_a_clip(browser, rehearsal, capsys):
    with replay_page(browser, rehearsal, "--judge", "--clip-seconds", 5) as (page, direct), proxied(direct) as network:
        link, responses = network.link, []
        page.on("requestfinished", lambda request: responses.append((request.url, request.response().text())))
        page.goto(link)
        page.fill("#name", NAME)
        page.click("#join")
        page.check("[value=human]")
        page.check("[value='4']")
        page.fill("textarea", "looked <b>around</b>")
        page.wait_for_selector(".stage-label")
        page.wait_for_selector("#send:enabled")
        assert page.is_visible("#rehearsal")
        page.reload()
        page.wait_for_selector("#send:enabled")
        network.stall("down")  # the vote arrives, and its answer does not
        page.click("#send")
        page.wait_for_selector("#unsent:has-text('Not saved yet: HUMAN for clip 1'):visible")
        assert "0 votes saved" in page.inner_text("#who")
        page.goto("about:blank")
        network.mend()
        page.goto(link)
        page.wait_for_function("() => !Object.keys(localStorage).some((key) => key.startsWith('outbox'))")
        assert page.locator(".refusal").count() == 0
        page.wait_for_selector("#who:has-text('1 vote saved')")
        assert page.inner_text("#who").startswith(NAME)
        page.close()
        capsys.readouterr()
        assert main(["score", str(rehearsal), "--json"]) == 0
    with TournamentReader(rehearsal) as file:
        (vote,), aliases = file.clip_votes(file.rounds[0]), file.rounds[0].aliases
    assert (vote.viewer, vote.says_human, vote.confidence, vote.reason) == (NAME, True, 4, "looked <b>around</b>")
    scored = json.loads(capsys.readouterr().out)["third_person"]
    counts = {p["name"]: (p["votes"]["count"], p["votes"]["of"]) for p in scored["players"] if p["votes"]}
    assert counts == {vote.target: (1, 1)}
    assert [judge["name"] for judge in scored["judges"]] == [NAME]

    assert all(url.startswith(link) for url, _ in responses)
    received = " ".join(text for url, text in responses if "/static/" not in url and url != link)
    assert '"poses"' in received
    assert re.findall(rf"\b(?:{'|'.join([*aliases, *aliases.values()])}|human|bot|native|stand-in)\b", received) == []


def watch_the_replay(browser, rehearsal):
    with TournamentReader(rehearsal) as file:
        tag = file.tags(file.rounds[0])[-1]
    with replay_page(browser, rehearsal) as (page, link):
        chunks = []
        page.on("request", lambda request: chunks.extend(re.findall(r"rounds/1/(\d+)$", request.url)))
        page.goto(f"{link}#round=1&t=22&seat=1")
        page.wait_for_selector("#clock:has-text('0:20 / 0:45')")
        page.wait_for_selector("#notice", state="hidden")
        assert "synthetic" in page.inner_text("#rehearsal")
        assert "2" in chunks
        assert set(chunks) <= {"2", "3"}
        page.keyboard.press("ArrowLeft")
        page.click("#players .row:has-text('hunter')")
        page.wait_for_selector("#clock:has-text('0:15 /')")
        page.wait_for_selector("#subject:has-text('hunter')")
        page.select_option("#view", "first")
        page.select_option("#speed", "8")
        page.check("#all-tags")
        page.click("#votes .row:not(:has-text('on a clip')) >> nth=-1")
        page.wait_for_selector(f"#subject:has-text('{tag.judge}')")
        assert float(page.input_value("#scrub")) >= tag.t - 4.01
        page.wait_for_selector("#play:has-text('Again')")
        assert "looked <b>around</b>" in page.inner_text("#votes")
        check_the_renderer(page)


def check_the_renderer(page):
    seen = page.evaluate((SUPPORT / "web/renderer_check.js").read_text(), "./static")
    picture = imread(io.BytesIO(page.screenshot()))
    assert seen["newShaders"] == 0
    assert seen["quietest"] > 0.05
    # Facing +x, +y is to the right, and a rising yaw turns toward it. The fov of 100 degrees puts 90/150 at 0.503.
    centre = half = page.viewport_size["width"] / 2
    assert seen["ahead"] == [["BOT<b>right</b>", pytest.approx(centre + 0.503 * half, abs=2)]]
    assert seen["turned"] == [["BOT<b>right</b>", pytest.approx(centre, abs=2)]]
    armour = (np.ptp(picture[len(picture) // 2 :, :, :3], axis=2) > 0.4).nonzero()[1]  # nothing else is so colourful
    assert np.median(armour) / picture.shape[1] == pytest.approx(0.75, abs=0.04)


def moment(page):
    page.evaluate(FRAMES, 2)
    return float(page.input_value("#scrub"))


def is_all_in_view(page):
    box = page.locator("#picture").bounding_box()
    return 0 <= box["y"] <= page.viewport_size["height"] - box["height"]


def settings(page):
    return [*(page.input_value(f"#{name}") for name in ("round", "speed", "view")), page.is_checked("#all-tags")]


def test_the_replay_under_keys_and_on_a_phone(browser, rehearsal):
    with replay_page(browser, rehearsal, real_frames=True) as (page, link):
        page.goto(f"{link}#round=1&t=12&seat=0&speed=no")
        page.wait_for_selector("#notice", state="hidden")
        keys_work_after_each_control(page)
        a_reload_keeps_the_jump_and_the_settings(page)
        a_turned_phone_is_not_stretched(page)
        a_vote_plays_in_view(page)


def keys_work_after_each_control(page):
    assert settings(page) == ["1", "1", "third", False]
    page.evaluate("document.querySelector('#round').add(new Option('Round 2', 2))")
    for control in ("#round", "#speed", "#view", "#volume", "#all-tags"):
        page.dispatch_event(control, "pointerdown")
        page.focus(control)
        before = settings(page), page.input_value("#volume"), page.inner_text("#subject"), moment(page)
        for key in ("ArrowDown", "ArrowLeft"):
            page.keyboard.press(key)
        assert moment(page) == pytest.approx(before[3] - 5.5), control
        assert (settings(page), page.input_value("#volume")) == before[:2]
        assert page.inner_text("#subject") != before[2]
        page.keyboard.press("ArrowRight")
    page.focus("#scrub")
    for key in ("Tab", "ArrowUp", "KeyV"):  # a control reached by keyboard keeps its own keys, and no others
        page.keyboard.press(key)
    assert settings(page) == ["1", "0.5", "first", False]


def a_reload_keeps_the_jump_and_the_settings(page):
    page.select_option("#speed", "0.1")
    page.check("#all-tags")
    judge, clock = page.evaluate("""() => {
      const row = document.querySelector("#votes .row:last-child");
      row.click();
      window.address = location.href;
      return [row.querySelector(".said").textContent.split(":")[0], row.querySelector("time").textContent];
    }""")
    address = page.evaluate("address")
    page.goto("about:blank")
    page.goto(address)
    page.wait_for_selector("#notice", state="hidden")
    assert settings(page) == ["1", "0.1", "first", True]
    assert moment(page) == pytest.approx(max(0, int(clock[2:]) * 1.1 - 4), abs=1.2)
    assert page.inner_text("#subject") == judge


def a_turned_phone_is_not_stretched(page):
    assert page.inner_text("#play") == "Play"
    for size in (UPRIGHT, SIDEWAYS, UPRIGHT):
        page.set_viewport_size(size)
        page.evaluate(FRAMES, 4)
        assert page.evaluate(IS_TRUE_TO_SHAPE)
        assert page.evaluate("document.documentElement.scrollWidth") == size["width"]


def a_vote_plays_in_view(page):
    for size in (UPRIGHT, SIDEWAYS):
        page.set_viewport_size(size)
        page.evaluate("scrollTo(0, 1e6)")
        page.click("#votes .row >> nth=-1")
        assert is_all_in_view(page)
        page.wait_for_function("(start) => document.querySelector('#scrub').valueAsNumber > start", arg=moment(page))


def test_a_clip_counts_only_while_it_is_shown(browser, rehearsal):
    arguments = rehearsal, "--judge", "--clip-seconds", 5
    with replay_page(browser, *arguments, real_frames=True, failing=True) as (page, link):
        page.set_viewport_size(UPRIGHT)
        page.goto(link)
        page.fill("#name", "Di")
        page.route("**/viewer", lambda route: route.abort(), times=1)
        page.route("**/clips/*", lambda route: route.abort())
        page.route("**/clips/*/0", lambda route: route.fulfill(status=503, body="Busy."))
        page.click("#join")
        page.wait_for_selector("#notice:has-text('does not answer. Trying again')")
        page.unroute("**/clips/*")
        page.wait_for_selector("#notice:has-text('Busy. Trying again')")
        page.evaluate(HIDE, True)  # headless Chromium hides no page
        page.unroute("**/clips/*/0")
        page.wait_for_selector("#notice:has-text('in view')")
        assert moment(page) == moment(page) == 0

        page.evaluate(LOSE_CONTEXT)
        page.evaluate(HIDE, False)
        page.wait_for_selector("#notice:has-text('dropped the picture')")
        assert moment(page) == moment(page) == 0

        # Room to scroll past the picture, as a phone's keyboard gives.
        page.evaluate("document.documentElement.style.paddingBottom = '600px'; scrollTo(0, 1e6); loss.restoreContext()")
        page.wait_for_selector("#notice:has-text('in view')")
        assert moment(page) == moment(page) == 0
        assert page.is_disabled("#send")

        page.evaluate("document.documentElement.style.paddingBottom = ''")
        page.check("[value=human]")
        page.check("[value='4']")
        page.click("#send")
        page.wait_for_selector("#subject:has-text('Clip 2')")
        assert page.evaluate("scrollY") == 0
        assert is_all_in_view(page)
