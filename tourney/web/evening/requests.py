"""Receives judges' browsers, and does what their pages ask."""

from collections.abc import Callable
from typing import Any

import attrs
import trio
from starlette.websockets import WebSocket

from tourney.errors import WriteError
from tourney.web.evening.connections.websocket import BrowserSocket, Misbehaviour, field, spend
from tourney.web.evening.entries import save_card, save_vote
from tourney.web.evening.judges import HumanJudge, JoinRefused
from tourney.web.evening.pages import show_door, show_judge
from tourney.web.evening.practice import TARGETS
from tourney.web.evening.state import EveningPhase, EveningState

_MOST_AT_THE_DOOR = 64
_ENTRIES = {"vote": save_vote, "card": save_card}


@attrs.frozen
class _Keys:
    """What a browser holds. `own` is this tab's, and `spare` that of the last tab to have a seat."""

    own: object
    spare: object


class RequestHandler:
    def __init__(self, now: EveningState, nursery: trio.Nursery) -> None:
        self.failure: WriteError | None = None  # the web server would only log it
        self._now, self._nursery = now, nursery
        self._at_the_door: dict[BrowserSocket, _Keys | None] = {}  # None until it has said hello
        self._requests: dict[str, Callable[[HumanJudge, dict[str, Any]], None]] = {
            "ready": self._ready,
            "practise": self._practise,
            "loaded": self._loaded,
            "practice-vote": self._practice_vote,
            "handed-in": self._handed_in,
            "saw-the-truth": self._saw_the_truth,
        }

    async def serve(self, socket: WebSocket) -> None:
        if len(self._at_the_door) >= _MOST_AT_THE_DOOR:
            oldest = next(iter(self._at_the_door))
            del self._at_the_door[oldest]
            oldest.end()
        self._at_the_door[visit := BrowserSocket(socket)] = None
        try:
            await visit.run(self._hear)
        finally:
            visit.end()
            self._at_the_door.pop(visit, None)
            if judge := self._now.judges.visiting(visit):
                judge.visit = None

    def refresh(self) -> None:
        now, judges, visits = self._now, self._now.judges, []
        for visit, keys in self._at_the_door.items():
            if keys:
                moved = next(
                    (j for j in judges.seated if keys.own in j.former_keys or keys.spare in j.former_keys), None
                )
                show_door(visit, now, in_another_tab=judges.with_key(keys.spare), in_another_browser=moved)
                visits.append(visit)
        for judge in now.judges.everyone:
            if judge.visit and not judge.visit.ended:
                show_judge(judge, judge.visit, now, self._nursery)
                visits.append(judge.visit)
        for visit in visits:
            visit.pulse()
        for room in (now.room, now.practice and now.practice.room):
            if room:
                room.let_go()

    def _hear(self, visit: BrowserSocket, message: dict[str, Any]) -> None:
        what, judge = field(message, "what", str), self._now.judges.visiting(visit)
        at_the_door = {"hello": self._hello, "join": self._join, "claim": self._claim}
        try:
            if what in at_the_door:
                if visit in self._at_the_door:
                    at_the_door[what](visit, message)
            elif what in _ENTRIES:
                self._enter(visit, judge, what, message)
            elif what not in self._requests:
                raise Misbehaviour("there is no such request")
            elif judge and not judge.removed:
                self._requests[what](judge, message)
        except JoinRefused as refusal:
            visit.tell("problem", why=str(refusal))
        except WriteError as error:
            self.failure = error
        self.refresh()

    def _enter(self, visit: BrowserSocket, judge: HumanJudge | None, what: str, entry: dict[str, Any]) -> None:
        """Without a receipt the page keeps the entry, and sends it again."""
        identity, refused = field(entry, "id", str), None
        if judge is None or self.failure:
            return
        try:
            _ENTRIES[what](self._now, judge, entry)
        except (JoinRefused, Misbehaviour) as refusal:  # closing the connection would only bring the entry back
            refused = str(refusal)
        self.refresh()  # so that the page never shows the old value in between
        visit.tell("receipt", id=identity, refused=refused)

    def _hello(self, visit: BrowserSocket, message: dict[str, Any]) -> None:
        judges = self._now.judges
        keys = self._at_the_door[visit] = _Keys(message.get("key"), message.get("spare"))
        own, spare = judges.with_key(keys.own), judges.with_key(keys.spare)
        if judge := own or (spare if spare and not spare.online else None):
            spend(judge.arrivals)
            judge.claimable &= not judge.link_changed
            self._seat(visit, judge)

    def _claim(self, visit: BrowserSocket, _: dict[str, Any]) -> None:
        """Takes the seat from another tab of the same browser."""
        if (keys := self._at_the_door[visit]) and (judge := self._now.judges.with_key(keys.spare)):
            spend(judge.arrivals)
            self._seat(visit, judge)

    def _join(self, visit: BrowserSocket, message: dict[str, Any]) -> None:
        if not field(message, "agrees", bool):
            raise JoinRefused("Taking part needs your consent.")
        if self._now.needs_equipment:
            self._now.equipment.require(field(message, "name", str), field(message, "equipment", dict))
        judge = self._now.judges.admit(field(message, "name", str), newcomers=not self._now.is_ending)
        self._now.save()
        self._seat(visit, judge, left_for="freed")

    def _seat(self, visit: BrowserSocket, judge: HumanJudge, left_for: str = "elsewhere") -> None:
        if judge.visit:
            judge.visit.show("page", phase=left_for)
            judge.visit.end()
        del self._at_the_door[visit]
        judge.visit, judge.loaded = visit, 0
        visit.tell("key", key=judge.key, name=judge.name)

    def _ready(self, judge: HumanJudge, message: dict[str, Any]) -> None:
        judge.ready = field(message, "ready", bool)

    def _saw_the_truth(self, judge: HumanJudge, _: dict[str, Any]) -> None:
        judge.has_seen_the_truth = self._now.phase is EveningPhase.TRUTH

    def _handed_in(self, judge: HumanJudge, _: dict[str, Any]) -> None:
        judge.handed_in = self._now.cards_closed

    def _practise(self, judge: HumanJudge, message: dict[str, Any]) -> None:
        judge.practising, judge.practice_tags = field(message, "on", bool) and self._now.may_practise(judge), {}

    def _practice_vote(self, judge: HumanJudge, message: dict[str, Any]) -> None:
        alias, human = field(message, "alias", str), field(message, "human", bool)
        if self._now.settings.outside and alias in TARGETS:
            judge.practise(alias, human)

    def _loaded(self, judge: HumanJudge, message: dict[str, Any]) -> None:
        judge.loaded = field(message, "room", int)
