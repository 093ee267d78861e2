"""A study in Chromium, as a panel's participants meet it: over TLS, through Caddy, under a path prefix."""

import json
import re
import subprocess
import sys
import threading
from contextlib import ExitStack, contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.support.studies import write_design
from tests.support.web.caddy import caddy
from tests.support.web.judge_page import LAPTOP, PHONE, Tab
from tourney.cli import main
from tourney.record.study.reader import Study

IDS = "5f3a9c0e1b2d4e6f7a8b9c0d", "60b1c2d3e4f5a6b7c8d9e0f1"
DEVICES = {"viewport": LAPTOP}, {"viewport": PHONE, "is_mobile": True, "has_touch": True}
FEW_FRAMES = """requestAnimationFrame = (draw) => setTimeout(() => draw(performance.now()), 300);
cancelAnimationFrame = (request) => clearTimeout(request);"""  # since WebGL is software here


@contextmanager
def study_server(path, *flags):
    """Gives the link as it is printed for Prolific, and kills the server at the end."""
    command = [sys.executable, "-m", "tourney", "study", "serve", path, *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            yield next(found[1] for line in server.stdout if (found := re.search(r"Participants go to: (\S+)", line)))
        finally:
            server.kill()


class PanelPage(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.end_headers()
        self.wfile.write(b"Submission received")


@pytest.fixture
def panel():
    with ThreadingHTTPServer(("127.0.0.1", 0), PanelPage) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def filled_in(link, given_id):
    values = {"PROLIFIC_PID": given_id, "STUDY_ID": "study-1", "SESSION_ID": f"session-{given_id[:6]}"}
    return re.sub(r"\{\{%(\w+)%\}\}", lambda found: values[found[1]], link)


def opened(browser, link, device, script=""):
    context = browser.new_context(ignore_https_errors=True, device_scale_factor=0.25, **device)
    context.add_init_script(FEW_FRAMES + script)
    return Tab(context, link)


def vote(tab, done):
    """Does as an attention check says, and otherwise takes the first answer."""
    tab.sees(f"{done} of 5 done")
    tab.page.wait_for_selector("#send:enabled:visible")
    asked = re.search(r"choose (Human|Bot)\..*choose (\d)", tab.page.inner_text("#ballot"), re.DOTALL)
    says, sure = (asked[1].lower(), asked[2]) if asked else ("human", "4")
    tab.page.check(f"[name=says][value={says}]")
    tab.page.check(f"[name=confidence][value='{sure}']")
    assert tab.fits()
    tab.page.click("#send")


def go_on(tab, done):
    """Past the briefing, where there is one."""
    tab.sees(f"{done} of 5 done")
    if tab.page.is_visible("#begin"):
        tab.page.click("#begin")


def test_from_a_prolific_link_to_the_redirect_on_a_laptop_and_a_phone_with_a_kill_midway(
    browser, tmp_path, panel, capsys
):
    way_back = {"completion_code": "C1A2B3", "completion_url": f"{panel}/submissions/complete?cc={{code}}&id={{id}}"}
    path = write_design(tmp_path, clips=2, pairs=1, attention_checks=1, panel=way_back)
    with caddy(tmp_path) as proxy, ExitStack() as first, ExitStack() as second:
        link = first.enter_context(study_server(path, *proxy.flags))
        assert link.startswith(f"{proxy.public_url}/")
        tabs = [opened(browser, filled_in(link, given), device) for given, device in zip(IDS, DEVICES, strict=True)]
        for tab in tabs:
            tab.sees("About this study")
            tab.page.click("#agree")
            tab.page.get_by_label("10 to 100 hours").check()
            tab.page.click("#hand-in")
        for done in range(5):
            for tab in tabs:
                go_on(tab, done)
            if done == 2:
                for tab in tabs:
                    tab.page.wait_for_selector("#send:enabled:visible")
                first.close()
            for tab in tabs:
                vote(tab, done)
            if done == 2:
                for tab in tabs:
                    tab.sees("Not saved yet")
                assert second.enter_context(study_server(path, *proxy.flags)) == link
        for tab, given in zip(tabs, IDS, strict=True):
            tab.sees("C1A2B3")
            tab.page.click("#exit")
            tab.page.wait_for_url(f"{panel}/submissions/complete?cc=C1A2B3&id={given}")
            assert tab.problems == []

    study = Study(path)
    assert ([who.device for who in study.participants], study.excluded()) == (["computer", "phone"], {})
    assert [round(each.vote.watched_seconds, 1) for each in study.votes()] == [5, 5, 10] * 2
    assert all(each.vote.response_seconds > 0 and each.vote.frame_rate > 0 for each in study.votes())
    assert main(["report", str(path), "--out", str(tmp_path / "results.html")]) == 0
    capsys.readouterr()
    assert main(["score", str(path), "--json"]) == 0
    scored, report = capsys.readouterr().out, (tmp_path / "results.html").read_text(encoding="utf-8")
    assert sum(p["votes"]["count"] for p in json.loads(scored)["third_person"]["players"] if p["votes"]) == 4
    assert all(who.name in report for who in study.participants)
    assert [word for word in (*IDS, "session-", "C1A2B3") if word in report + scored] == []


def test_an_unfit_device_a_missing_id_and_declining_store_nothing(browser, tmp_path):
    with study_server(path := write_design(tmp_path, phones=False)) as link:
        opened(browser, filled_in(link, IDS[0]), DEVICES[1]).sees("needs a laptop or a desktop")
        no_webgl = "HTMLCanvasElement.prototype.getContext = () => null;"
        opened(browser, filled_in(link, IDS[0]), DEVICES[0], no_webgl).sees("cannot show 3D")
        tab = opened(browser, link, DEVICES[0])  # with its placeholders unfilled
        tab.page.fill("#given-id", f" {IDS[0]} ")
        tab.page.press("#given-id", "Enter")
        tab.page.click("#decline")
        tab.sees("We have stored nothing")
        assert (tab.page.evaluate("localStorage.length"), tab.problems) == (0, [])
    assert Study(path).participants == []
    assert IDS[0].encode() not in (tmp_path / "study.private.db").read_bytes()
