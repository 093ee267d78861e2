"""The stage, the replay and third-person judging in real Chromium, on a rehearsal that the arena has really played."""

import io
import json
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest
from matplotlib.image import imread
from proxy import proxied

from tourney.cli import main
from tourney.record.reader import TournamentReader

SMALL_MAP = Path(__file__).parents[1] / "maps/format-1.json"
NAME = "Di <img src=x>"


@pytest.fixture(scope="module")
def rehearsal(tmp_path_factory):
    path = tmp_path_factory.mktemp("rehearsal") / "t.db"
    flags = "--rounds 1 --minutes 0.75 --bots hunter --stand-ins 3 --natives 1 --seed 2"
    assert main(["run", *flags.split(), "--maps", str(SMALL_MAP), "--out", str(path)]) == 0
    return path


@contextmanager
def visit(browser, *arguments):
    command = [sys.executable, "-m", "tourney", "replay", *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            link = next(found[0] for line in server.stdout if (found := re.search(r"http://\S+", line)))
            # A wide page with few pixels and few frames, since WebGL is software here.
            page = browser.new_page(viewport={"width": 800, "height": 400}, device_scale_factor=0.25)
            page.add_init_script("requestAnimationFrame = (draw) => setTimeout(() => draw(performance.now()), 300)")
            page.add_init_script("cancelAnimationFrame = (request) => clearTimeout(request)")
            problems = []
            page.on("dialog", lambda dialog: dialog.accept())
            page.set_default_timeout(90_000)
            page.on("pageerror", lambda error: problems.append(error))
            page.on("console", lambda line: line.type == "error" and problems.append(line.text))
            yield page, link
            page.close()
            assert problems == []
        finally:
            server.terminate()


def test_a_clip_is_judged_and_scored_and_the_round_replayed(browser, rehearsal, capsys):
    """One test, because starting Chromium and compiling the shaders is much of the cost."""
    judge_a_clip(browser, rehearsal, capsys)
    watch_the_replay(browser, rehearsal)


def judge_a_clip(browser, rehearsal, capsys):
    with visit(browser, rehearsal, "--judge", "--clip-seconds", 5) as (page, direct), proxied(direct) as network:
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
    with visit(browser, rehearsal) as (page, link):
        pieces = []
        page.on("request", lambda request: pieces.extend(re.findall(r"rounds/1/(\d+)$", request.url)))
        page.goto(f"{link}#round=1&t=22&seat=1")
        page.wait_for_selector("#clock:has-text('0:20 / 0:45')")
        page.wait_for_selector("#notice", state="hidden")
        assert "synthetic" in page.inner_text("#rehearsal")
        assert "2" in pieces
        assert set(pieces) <= {"2", "3"}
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
        try_the_stage(page)


def try_the_stage(page):
    seen = page.evaluate(Path(__file__).with_name("stage_trial.js").read_text())
    picture = imread(io.BytesIO(page.screenshot()))
    assert seen["newShaders"] == 0
    assert seen["quietest"] > 0.05
    # Facing +x, +y is to the right, and a rising yaw turns toward it. The fov of 100 degrees puts 90/150 at 0.503.
    centre = half = page.viewport_size["width"] / 2
    assert seen["ahead"] == [["BOT<b>right</b>", pytest.approx(centre + 0.503 * half, abs=2)]]
    assert seen["turned"] == [["BOT<b>right</b>", pytest.approx(centre, abs=2)]]
    armour = (np.ptp(picture[len(picture) // 2 :, :, :3], axis=2) > 0.4).nonzero()[1]  # nothing else is so colourful
    assert np.median(armour) / picture.shape[1] == pytest.approx(0.75, abs=0.04)
