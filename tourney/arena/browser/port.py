"""The people port without sockets or a wall clock: who is connected, their inputs in, and a state for each out."""

import json
import secrets
from typing import Any

from attrs import Factory, define

from judging.votes import Kind
from tourney.arena.browser.apply_input import InputApplier
from tourney.arena.browser.inputs import Input, InputRefused, read_input
from tourney.arena.browser.jitter_buffer import JitterBuffer
from tourney.arena.browser.tick_snapshot import take_moment
from tourney.arena.browser.views import PlayerView, View
from tourney.arena.engine.jit.records import Array
from tourney.arena.game.match import Match
from tourney.arena.game.state import Participant

_LONGEST_NAME = 64


def to_line(message: dict[str, Any]) -> bytes:
    return json.dumps(message, separators=(",", ":")).encode() + b"\n"


@define(eq=False)
class BrowserClient:
    view: View
    player: Participant | None = None
    hands: InputApplier | None = None
    is_guest: bool = False
    inputs: JitterBuffer = Factory(JitterBuffer)
    gone: bool = False


class BrowserPort:
    def __init__(self, match: Match) -> None:
        self._match, self._game = match, match.game
        self._visitors: list[BrowserClient] = []
        self._events: list[tuple[Any, ...]] = []
        self._legs: list[Array] = []
        self._told_tick = match.game.tick
        match.before_tick.append(self._apply_inputs)
        match.dispatcher.share_with(self._witness)

    def check_password(self, hello: dict[str, Any]) -> None:
        given, wanted = hello.get("password"), self._match.password
        if wanted is not None and not secrets.compare_digest(json.dumps(given), json.dumps(wanted)):
            raise InputRefused("wrong password")

    def admit(self, hello: dict[str, Any]) -> BrowserClient:
        self.check_password(hello)
        match hello:
            case {"spectate": True}:
                visitor = BrowserClient(View())
            case {"seat": str(alias)}:
                visitor = self._seat(alias)
            case {"guest": str(name)} if 0 < len(name) <= _LONGEST_NAME:
                visitor = self._guest(name)
            case _:
                raise InputRefused(
                    f"ask for a seat, to spectate, or to be a guest with a name of 1 to {_LONGEST_NAME} letters"
                )
        self._visitors.append(visitor)
        return visitor

    def _seat(self, alias: str) -> BrowserClient:
        self._dismiss_holder(alias)
        if (player := self._named(alias)) is None:
            raise InputRefused("nobody has that seat")
        return BrowserClient(PlayerView(self._game, player), player, InputApplier(self._game, player))

    def _guest(self, name: str) -> BrowserClient:
        self._dismiss_holder(name, only_guests=True)
        if self._named(name) or self._game.full:
            raise InputRefused("the game is full, or that name is taken")
        player = self._match.join(name, Kind.HUMAN)
        self._match.settle()
        return BrowserClient(PlayerView(self._game, player), player, InputApplier(self._game, player), is_guest=True)

    def _named(self, name: str) -> Participant | None:
        return next((player for player in self._game.participants.values() if player.name == name), None)

    def _dismiss_holder(self, name: str, only_guests: bool = False) -> None:
        for visitor in self._visitors[:]:
            if visitor.player and visitor.player.name == name and (visitor.is_guest or not only_guests):
                self.dismiss(visitor)

    def _has_lost_body(self, visitor: BrowserClient) -> bool:
        return visitor.player is not None and self._game.participants.get(visitor.player.slot) is not visitor.player

    def dismiss(self, visitor: BrowserClient) -> None:
        if visitor.gone:
            return
        visitor.gone = True
        self._visitors.remove(visitor)
        if visitor.player and visitor.hands and not self._has_lost_body(visitor):
            visitor.hands.apply(Input(), guessed=True)
            if visitor.is_guest:
                self._match.leave(visitor.player)

    def hear(self, visitor: BrowserClient, line: bytes) -> None:
        keys = read_input(line)
        if visitor.hands and not self._match.paused:
            visitor.inputs.add(keys, self._game.tick + 1)

    def _apply_inputs(self) -> None:
        for visitor in self._visitors:
            if visitor.hands and not self._has_lost_body(visitor):
                visitor.hands.apply(*visitor.inputs.take(self._game.tick + 1))

    def _witness(self, events: list[tuple[Any, ...]], legs: Array) -> None:
        if self._visitors:
            self._events += events
            self._legs.append(legs)

    def states(self) -> dict[BrowserClient, bytes]:
        """To be called after every tick, and as often during a pause."""
        for visitor in filter(self._has_lost_body, self._visitors[:]):
            self.dismiss(visitor)
        since_tick, events, legs = self._told_tick, self._events, self._legs
        self._told_tick, self._events, self._legs = self._game.tick, [], []
        if not self._visitors:
            return {}
        moment = take_moment(self._game, since_tick, events, legs)
        clock = {"type": "state", "tick": self._game.tick, "pace": 0 if self._match.paused else self._match.speed}
        lines = {}
        for visitor in self._visitors:
            state: dict[str, Any] = clock | visitor.view.show(moment)
            if visitor.hands:
                state["early"], visitor.inputs.early = visitor.inputs.early, None
                state["you"]["may_tag"] = int(visitor.hands.may_tag)
            lines[visitor] = to_line(state)
        return lines
