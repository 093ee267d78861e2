"""Receives judges' browsers, and does what their pages ask."""

from collections.abc import Callable
from typing import Any

import attrs
import trio
from starlette.websockets import WebSocket

from tourney.errors import WriteError
from tourney.web.clients import Limits, with_most
from tourney.web.evening.connections.websocket import BrowserSocket, Misbehaviour, field, spend
from tourney.web.evening.entries import save_card, save_vote
from tourney.web.evening.judges import HumanJudge, Refusal
from tourney.web.evening.pages import show_join_page, show_judge
from tourney.web.evening.practice import TARGETS
from tourney.web.evening.state import EveningPhase, EveningState

_MOST_WITHOUT_SEAT = 64
_ENTRIES = {"vote": save_vote, "card": save_card}


@attrs.frozen
class _Keys:
    """What a browser holds. `own` is this tab's, and `spare` that of the last tab to have a seat."""

    own: object
    spare: object


class RequestHandler:
    """Seats each browser that connects, carries out its requests, and keeps every page up to date."""

    def __init__(self, state: EveningState, nursery: trio.Nursery) -> None:
        self.failure: WriteError | None = None  # the web server would only log it
        self._state, self._nursery = state, nursery
        self._arrivals = Limits(per_second=30, burst=600)  # every page of a room may try again each second
        self._without_seat: dict[BrowserSocket, _Keys | None] = {}  # None until it has said hello
        self._handlers: dict[str, Callable[[HumanJudge, dict[str, Any]], None]] = {
            "ready": self._ready,
            "practise": self._practise,
            "loaded": self._loaded,
            "practice-vote": self._practice_vote,
            "handed-in": self._handed_in,
            "saw-the-truth": self._saw_the_truth,
        }

    async def serve(self, socket: WebSocket) -> None:
        browser = BrowserSocket(socket)
        if not self._arrivals.allows(browser.client):
            await socket.close()
            return
        if len(self._without_seat) >= _MOST_WITHOUT_SEAT:
            greediest = with_most(each.client for each in self._without_seat)
            oldest = next(each for each in self._without_seat if each.client == greediest)
            del self._without_seat[oldest]
            oldest.end()
        self._without_seat[browser] = None
        try:
            await browser.run(self._on_request)
        finally:
            browser.end()
            self._without_seat.pop(browser, None)
            if judge := self._state.judges.using(browser):
                judge.browser = None

    def refresh(self) -> None:
        state, judges, browsers = self._state, self._state.judges, []
        for browser, keys in self._without_seat.items():
            if keys:
                moved = next(
                    (j for j in judges.seated if keys.own in j.former_keys or keys.spare in j.former_keys), None
                )
                show_join_page(browser, state, in_another_tab=judges.with_key(keys.spare), in_another_browser=moved)
                browsers.append(browser)
        for judge in state.judges.everyone:
            if judge.browser and not judge.browser.ended:
                show_judge(judge, judge.browser, state, self._nursery)
                browsers.append(judge.browser)
        for browser in browsers:
            browser.pulse()
        for room in (state.room, state.practice and state.practice.room):
            if room:
                room.detach_departed()

    def _on_request(self, browser: BrowserSocket, message: dict[str, Any]) -> None:
        what, judge = field(message, "what", str), self._state.judges.using(browser)
        for_a_seat = {"hello": self._hello, "join": self._join, "claim": self._claim}
        try:
            if what in for_a_seat:
                if browser in self._without_seat:
                    for_a_seat[what](browser, message)
            elif what in _ENTRIES:
                self._enter(browser, judge, what, message)
            elif what not in self._handlers:
                raise Misbehaviour("there is no such request")
            elif judge and not judge.removed:
                self._handlers[what](judge, message)
        except Refusal as refusal:
            browser.tell("problem", why=str(refusal))
        except WriteError as error:
            self.failure = error
        self.refresh()

    def _enter(self, browser: BrowserSocket, judge: HumanJudge | None, what: str, entry: dict[str, Any]) -> None:
        """Without a receipt the page keeps the entry, and sends it again."""
        identity, refused = field(entry, "id", str), None
        if judge is None or self.failure:
            return
        try:
            _ENTRIES[what](self._state, judge, entry)
        except (Refusal, Misbehaviour) as refusal:  # closing the connection would only bring the entry back
            refused = str(refusal)
        self.refresh()  # so that the page never shows the old value in between
        browser.tell("receipt", id=identity, refused=refused)

    def _hello(self, browser: BrowserSocket, message: dict[str, Any]) -> None:
        judges = self._state.judges
        keys = self._without_seat[browser] = _Keys(message.get("key"), message.get("spare"))
        own, spare = judges.with_key(keys.own), judges.with_key(keys.spare)
        if judge := own or (spare if spare and not spare.online else None):
            spend(judge.arrivals)
            judge.claimable &= not judge.link_changed
            self._seat(browser, judge)

    def _claim(self, browser: BrowserSocket, _: dict[str, Any]) -> None:
        """Takes the seat from another tab of the same browser."""
        if (keys := self._without_seat[browser]) and (judge := self._state.judges.with_key(keys.spare)):
            spend(judge.arrivals)
            self._seat(browser, judge)

    def _join(self, browser: BrowserSocket, message: dict[str, Any]) -> None:
        if not field(message, "agrees", bool):
            raise Refusal("Taking part needs your consent.")
        if self._state.needs_equipment:
            self._state.equipment.require(field(message, "name", str), field(message, "equipment", dict))
        judge = self._state.judges.admit(field(message, "name", str), newcomers=not self._state.is_ending)
        self._state.save()
        self._seat(browser, judge, left_for="freed")

    def _seat(self, browser: BrowserSocket, judge: HumanJudge, left_for: str = "elsewhere") -> None:
        if judge.browser:
            judge.browser.show("page", phase=left_for)
            judge.browser.end()
        del self._without_seat[browser]
        judge.browser, judge.loaded = browser, 0
        browser.tell("key", key=judge.key, name=judge.name)

    def _ready(self, judge: HumanJudge, message: dict[str, Any]) -> None:
        judge.ready = field(message, "ready", bool)

    def _saw_the_truth(self, judge: HumanJudge, _: dict[str, Any]) -> None:
        judge.has_seen_the_truth = self._state.phase is EveningPhase.TRUTH

    def _handed_in(self, judge: HumanJudge, _: dict[str, Any]) -> None:
        judge.handed_in = self._state.cards_closed

    def _practise(self, judge: HumanJudge, message: dict[str, Any]) -> None:
        judge.practising, judge.practice_tags = field(message, "on", bool) and self._state.may_practise(judge), {}

    def _practice_vote(self, judge: HumanJudge, message: dict[str, Any]) -> None:
        alias, human = field(message, "alias", str), field(message, "human", bool)
        if self._state.settings.on_stock_server and alias in TARGETS:
            judge.practise(alias, human)

    def _loaded(self, judge: HumanJudge, message: dict[str, Any]) -> None:
        judge.loaded = field(message, "room", int)
