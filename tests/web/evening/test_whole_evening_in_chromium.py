"""Whole evenings and clip judging through a bad network and kills. The file must hold what the pages called saved."""

import os
from contextlib import ExitStack
from pathlib import Path

import pytest

from judging.votes import votes
from tests.support.stock_server import StockServer
from tests.support.web.evenings import clip_judging, rehearsal, running
from tests.support.web.judge_page import LAPTOP, PHONE, Judge, Tab
from tests.support.web.proxy import proxied
from tourney.record.reader import TournamentReader


class Evening:
    """`shown` has what each judge's page called saved: by attempt, judge and alias, a vote and perhaps a card."""

    def __init__(self, stack, folder, *options):
        self._stack, self._folder = stack, folder
        self.run = stack.enter_context(running(folder, "--humans", "3", "--rounds", "2", *options))
        self.network = stack.enter_context(proxied(self.run.link))
        self.attempt, self.votes, self.cards = 1, {}, {}

    def kill_and_resume(self, tabs):
        link = self.run.link
        self.run.process.kill()
        for tab in tabs:
            tab.sees("No connection")
        self.run = self._stack.enter_context(running(self._folder, command="resume"))
        assert self.run.link == link

    def end_the_round(self, tabs):
        self.run.order("skip")
        for tab in tabs:
            tab.page.wait_for_selector("[data-phase=break]")

    def write_a_card(self, tab, reason):
        card = tab.page.locator(".card").first
        card.get_by_text("Leaning").click()
        card.locator("input").fill(reason)

    def note_the_cards(self, tab):
        for card in tab.page.locator(".card").all():
            if reason := card.locator("input").input_value():
                card.locator("[data-state=saved]").wait_for()
                self.cards[self.attempt, tab.name, card.get_attribute("data-alias")] = 3, reason

    def check_the_file(self):
        self.run.results()
        with TournamentReader(self._folder / "t.db") as file:
            played = [(a.round, a.finished, sorted(set(a.aliases) & {"Ann", "Bo", "Cy", "Di"})) for a in file.attempts]
            stored_votes = {
                (a.key, vote.judge, a.aliases[vote.target]): "human" if vote.says_human else "bot"
                for a in file.attempts
                for vote in votes(file.tags(a), file.rules)
            }
            stored_cards = {
                (a.key, card.judge, a.aliases[card.target]): (card.confidence, card.reason)
                for a in file.attempts
                for card in file.cards(a)
            }
        first, second = ["Ann", "Bo", "Cy"], ["Ann", "Bo", "Di"]
        assert played == [(1, False, first), (1, True, first), (2, True, second)]
        assert (stored_votes, stored_cards) == (self.votes, self.cards)
        assert (len(self.votes) >= 6, len(self.cards)) == (True, 3)


def play(evening, arrive, start, vote):
    """`arrive(name)` gives a seated tab. `vote(tab, said)` returns the page's saved votes, once that one is there."""

    def votes_by(*tabs_and_verdicts):
        for tab, said in tabs_and_verdicts:
            evening.votes |= {(evening.attempt, tab.name, alias): v for alias, v in vote(tab, said).items()}

    network = evening.network
    ann, bo, cy = tabs = [arrive(name) for name in ("Ann", "Bo", "Cy")]
    start(tabs)
    votes_by((ann, "bot"))
    evening.kill_and_resume(tabs)
    for tab in tabs:
        tab.sees("Round 1 is played again, and its verdicts must be given again")
    look(ann, "played-again")

    evening.attempt += 1
    start(tabs)
    network.delay(0.075, jitter=0.02)
    votes_by((ann, "human"), (bo, "bot"))
    network.drop()
    cy.sees("No connection")
    network.mend()
    votes_by((cy, "human"), (ann, "bot"))
    evening.end_the_round(tabs)
    evening.write_a_card(ann, "before the kill")
    evening.note_the_cards(ann)
    network.stall()
    evening.write_a_card(bo, "held up over the kill")
    bo.sees("Not saved yet")
    look(bo, "not-saved-yet")
    network.drop()
    evening.kill_and_resume(tabs)
    network.mend()
    for tab in (ann, bo):
        evening.note_the_cards(tab)

    evening.run.order("remove Cy")
    cy.sees("You have left")
    look(cy, "removed")
    di = arrive("Di")
    evening.attempt += 1
    start(tabs := [ann, bo, di])
    votes_by((di, "bot"), (bo, "human"))
    evening.end_the_round(tabs)
    evening.write_a_card(di, "the last card")
    evening.note_the_cards(di)
    look(di, "last-cards")
    for tab in tabs:
        tab.page.click("#ready")
    for tab in tabs:
        tab.sees(f"Thank you, {tab.name}")
    look(bo, "truth")
    evening.check_the_file()
    assert [problem for tab in (*tabs, cy) for problem in tab.problems if not isinstance(problem, str)] == []


def look(tab, state):
    """For a person to look at, with SCREENSHOTS set to a folder."""
    if folder := os.environ.get("SCREENSHOTS"):
        size = tab.page.viewport_size
        for name, viewport in (("phone", PHONE), ("laptop", LAPTOP)):
            tab.page.set_viewport_size(viewport)
            tab.page.screenshot(path=Path(folder, f"{state}-{name}.png"))
        tab.page.set_viewport_size(size)


@pytest.mark.alone
def test_in_the_arena(tmp_path, browser):
    def arrive(name):
        tab = Judge(browser, evening.network.link, name)
        tab.name = name
        return tab

    def start(tabs):
        for tab in tabs:
            tab.page.click("#ready")
        for tab in tabs:
            tab.until(lambda seen: seen["players"])

    def vote(tab, said):
        tab.take_the_mouse()
        tab.tag(min(player["alias"] for player in tab.until(lambda seen: seen["players"])["players"]), said)
        return tab.standing()

    with ExitStack() as stack:
        evening = Evening(stack, tmp_path, "--break-seconds", "999")
        play(evening, arrive, start, vote)


@pytest.mark.alone
def test_by_ballot_on_phones(tmp_path, browser):
    def arrive(name):
        tab = Tab(browser.new_context(viewport=PHONE, is_mobile=True, has_touch=True), evening.network.link)
        tab.join(name)
        tab.name = name
        return tab

    def start(tabs):
        for tab in tabs:
            tab.page.click("#ready")
        tabs[0].sees("open the console")
        evening.run.order("start")  # nobody has the game
        for tab in tabs:
            tab.page.wait_for_selector(".choice button:enabled")

    def vote(tab, said):
        alias = tab.page.locator(".choice b").first.inner_text()
        tab.page.click(f"button[data-alias={alias}][data-said={said}]")
        tab.page.wait_for_selector(f"button[data-alias={alias}][data-said={said}][aria-pressed=true]")
        assert tab.fits()
        pressed = tab.page.locator(".choice [aria-pressed=true]").all()
        return {button.get_attribute("data-alias"): button.get_attribute("data-said") for button in pressed}

    with StockServer() as server, ExitStack() as stack:
        options = ["--maps", "DM-Hall", "--natives", "1", "--break-seconds", "999", *server.flags]
        evening = Evening(stack, tmp_path, *options)
        play(evening, arrive, start, vote)


@pytest.mark.alone
def test_clips_on_a_phone(tmp_path, browser):
    def vote(said, reason):
        page.check(f"[value={said}]")
        page.check("[value='4']")
        page.fill("textarea", reason)
        page.wait_for_selector("#send:enabled")

    path = rehearsal(tmp_path / "t.db")
    with ExitStack() as first, ExitStack() as stack:
        network = stack.enter_context(proxied(link := first.enter_context(clip_judging(path))))
        tab = Tab(browser.new_context(viewport=PHONE, device_scale_factor=0.25, is_mobile=True), network.link)
        page = tab.page
        page.fill("#name", "Di")
        page.click("#join")
        network.delay(0.075, jitter=0.02)
        vote("human", "its answer is held up")
        network.stall("down")
        page.click("#send")
        tab.sees("Not saved yet: HUMAN for clip 1")
        network.mend()
        tab.sees("1 vote saved")
        vote("bot", "given while the server is dead")
        first.close()
        page.click("#send")
        tab.sees("Not saved yet: BOT for clip 2")
        assert stack.enter_context(clip_judging(path)) == link
        tab.sees("2 votes saved")
        assert (tab.fits(), tab.problems) == (True, [])
    with TournamentReader(path) as file:
        assert [(vote.viewer, vote.says_human, vote.reason) for vote in file.clip_votes(file.rounds[0])] == [
            ("Di", True, "its answer is held up"),
            ("Di", False, "given while the server is dead"),
        ]
