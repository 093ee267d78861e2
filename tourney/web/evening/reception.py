"""Receives judges' browsers, and does what their pages ask."""

from collections.abc import Callable
from typing import Any

import trio
from starlette.websockets import WebSocket

from tourney.errors import WriteError
from tourney.record.facts import Card
from tourney.web.evening.judges import Judge, Refusal
from tourney.web.evening.pages import show_door, show_judge
from tourney.web.evening.programme import Phase, Programme
from tourney.web.evening.visit import Misbehaviour, Visit, field

LONGEST_REASON = 1000
_MOST_AT_THE_DOOR = 64


class Reception:
    def __init__(self, now: Programme, nursery: trio.Nursery) -> None:
        self.failure: WriteError | None = None  # the web server would only log it
        self._now, self._nursery = now, nursery
        self._at_the_door: dict[Visit, bool] = {}  # whether each has said who it is, or is not
        self._requests: dict[str, Callable[[Judge, dict[str, Any]], None]] = {
            "ready": self._ready,
            "practise": self._practise,
            "loaded": self._loaded,
            "vote": self._vote,
            "card": self._card,
        }

    async def serve(self, socket: WebSocket) -> None:
        if len(self._at_the_door) >= _MOST_AT_THE_DOOR:
            oldest = next(iter(self._at_the_door))
            del self._at_the_door[oldest]
            oldest.end()
        self._at_the_door[visit := Visit(socket)] = False
        try:
            await visit.run(self._hear)
        finally:
            visit.end()
            self._at_the_door.pop(visit, None)
            if judge := self._now.judges.visiting(visit):
                judge.visit = None

    def refresh(self) -> None:
        now, visits = self._now, [visit for visit, known in self._at_the_door.items() if known]
        for visit in visits:
            show_door(visit, now)
        for judge in now.judges.everyone:
            if judge.visit and not judge.visit.ended:
                show_judge(judge, judge.visit, now, self._nursery)
                visits.append(judge.visit)
        for visit in visits:
            visit.show("pulse", second=int(trio.current_time()))
        for room in (now.room, now.practice and now.practice.room):
            if room:
                room.let_go()

    def _hear(self, visit: Visit, message: dict[str, Any]) -> None:
        what, judges = field(message, "what", str), self._now.judges
        if what == "answer":
            return
        try:
            if visit in self._at_the_door and what == "hello":
                self._hello(visit, message)
            elif visit in self._at_the_door and what == "join":
                self._join(visit, message)
            elif what not in (*self._requests, "join"):
                raise Misbehaviour("there is no such request")
            elif what in self._requests and (judge := judges.visiting(visit)) and not judge.removed:
                self._requests[what](judge, message)
        except Refusal as refusal:
            visit.tell("problem", why=str(refusal))
        except WriteError as error:
            self.failure = error
        self.refresh()

    def _hello(self, visit: Visit, message: dict[str, Any]) -> None:
        """`key` is this tab's own. `spare` is another tab's, and counts only if that one has closed."""
        judges = self._now.judges
        own, spare = judges.with_key(message.get("key")), judges.with_key(message.get("spare"))
        self._at_the_door[visit] = True
        if judge := own or (spare if spare and not spare.visit else None):
            judge.arrivals.spend()
            self._seat(visit, judge)

    def _join(self, visit: Visit, message: dict[str, Any]) -> None:
        if not field(message, "agrees", bool):
            raise Refusal("Taking part needs your consent.")
        if self._now.phase is Phase.TRUTH:
            raise Refusal("The tournament is over.")
        self._seat(visit, self._now.judges.admit(field(message, "name", str)))

    def _seat(self, visit: Visit, judge: Judge) -> None:
        if judge.visit:
            judge.visit.show("page", phase="elsewhere")
            judge.visit.end()
        del self._at_the_door[visit]
        judge.visit, judge.loaded = visit, 0
        visit.tell("key", key=judge.key)

    def _ready(self, judge: Judge, message: dict[str, Any]) -> None:
        judge.ready = field(message, "ready", bool)

    def _practise(self, judge: Judge, message: dict[str, Any]) -> None:
        if self._now.practice:
            judge.practising, judge.tags = field(message, "on", bool), {}

    def _loaded(self, judge: Judge, message: dict[str, Any]) -> None:
        judge.loaded = field(message, "room", int)

    def _vote(self, judge: Judge, message: dict[str, Any]) -> None:
        alias, human, round_ = field(message, "alias", str), field(message, "human", bool), self._now.round
        if not self._now.settings.outside:
            raise Misbehaviour("here a vote is cast with the Link Gun")
        changes = judge.tags.get(alias) != ("human" if human else "bot")
        if round_ and round_.plan.by_ballot and judge in self._now.playing and changes:
            round_.cast_ballot(judge.name, alias, human)

    def _card(self, judge: Judge, message: dict[str, Any]) -> None:
        alias, reason = field(message, "alias", str), field(message, "reason", str)
        confidence, now = field(message, "confidence", int, type(None)), self._now
        if confidence not in (None, 1, 2, 3, 4, 5) or len(reason) > LONGEST_REASON:
            raise Misbehaviour(f"a card has a confidence of 1 to 5, and a reason of up to {LONGEST_REASON} characters")
        if now.takes_cards and now.board and alias in judge.tags:
            # A browser can send half of a surrogate pair, which no file can hold.
            card = Card(judge.name, now.names[alias], confidence, reason.encode(errors="replace").decode())
            if card != judge.cards.get(alias):
                now.board.writer.add_card(card)
                judge.cards[alias] = card
