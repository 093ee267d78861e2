"""The browser port without sockets or a wall clock: who is connected, their inputs in, and a state for each out."""

import json
import secrets
from typing import Any

from attrs import Factory, define

from judging.votes import Kind
from tourney.arena.browser.apply_input import InputApplier
from tourney.arena.browser.inputs import Input, InputRefused, read_input
from tourney.arena.browser.jitter_buffer import JitterBuffer
from tourney.arena.browser.tick_snapshot import take_tick_snapshot
from tourney.arena.browser.views import PlayerView, View
from tourney.arena.engine.jit.records import Array
from tourney.arena.engine.players import TICK
from tourney.arena.game.match import Match
from tourney.arena.game.state import Participant

_LONGEST_NAME = 64


def to_line(message: dict[str, Any]) -> bytes:
    return json.dumps(message, separators=(",", ":")).encode() + b"\n"


@define(eq=False)
class BrowserClient:
    """One connected browser. A spectator has no `player`."""

    view: View
    player: Participant | None = None
    applier: InputApplier | None = None
    is_guest: bool = False  # has no seat, so its character joins and leaves with the connection
    inputs: JitterBuffer = Factory(JitterBuffer)
    gone: bool = False


class BrowserPort:
    """Applies each browser's input before a tick, and builds its state after it."""

    def __init__(self, match: Match) -> None:
        self._match, self._game = match, match.game
        self._clients: list[BrowserClient] = []
        self._events: list[tuple[Any, ...]] = []
        self._legs: list[Array] = []
        self._last_sent_tick = match.game.tick
        match.before_tick.append(self._apply_inputs)
        match.dispatcher.subscribe(self._on_events)

    def check_password(self, hello: dict[str, Any]) -> None:
        given, wanted = hello.get("password"), self._match.password
        if wanted is not None and not secrets.compare_digest(json.dumps(given), json.dumps(wanted)):
            raise InputRefused("wrong password")

    def connect(self, hello: dict[str, Any]) -> BrowserClient:
        """Adds a client that asks to spectate, to control a seat's character, or to join as a guest."""
        self.check_password(hello)
        match hello:
            case {"spectate": True}:
                client = BrowserClient(View())
            case {"seat": str(alias)}:
                client = self._seat(alias)
            case {"guest": str(name)} if 0 < len(name) <= _LONGEST_NAME:
                client = self._guest(name)
            case _:
                raise InputRefused(
                    f"ask for a seat, to spectate, or to be a guest with a name of 1 to {_LONGEST_NAME} letters"
                )
        self._clients.append(client)
        return client

    def _seat(self, alias: str) -> BrowserClient:
        self._disconnect_holder(alias)
        if (player := self._named(alias)) is None:
            raise InputRefused("nobody has that seat")
        return BrowserClient(PlayerView(self._game, player), player, InputApplier(self._game, player))

    def _guest(self, name: str) -> BrowserClient:
        self._disconnect_holder(name, only_guests=True)
        if self._named(name) or self._game.full:
            raise InputRefused("the game is full, or that name is taken")
        player = self._match.join(name, Kind.HUMAN)
        self._match.settle()
        return BrowserClient(PlayerView(self._game, player), player, InputApplier(self._game, player), is_guest=True)

    def _named(self, name: str) -> Participant | None:
        return next((player for player in self._game.participants.values() if player.name == name), None)

    def _disconnect_holder(self, name: str, only_guests: bool = False) -> None:
        for client in self._clients[:]:
            if client.player and client.player.name == name and (client.is_guest or not only_guests):
                self.disconnect(client)

    def _has_lost_player(self, client: BrowserClient) -> bool:
        return client.player is not None and self._game.participants.get(client.player.slot) is not client.player

    def disconnect(self, client: BrowserClient) -> None:
        if client.gone:
            return
        client.gone = True
        self._clients.remove(client)
        if client.player and client.applier and not self._has_lost_player(client):
            client.applier.apply(Input(), guessed=True)
            if client.is_guest:
                self._match.leave(client.player)

    def on_line(self, client: BrowserClient, line: bytes) -> None:
        keys = read_input(line)
        if client.applier and not self._match.paused:
            client.inputs.add(keys, self._game.tick + 1)

    def _apply_inputs(self) -> None:
        for client in self._clients:
            if client.player and client.applier and not self._has_lost_player(client):
                keys, guessed = client.inputs.take(self._game.tick + 1)
                client.applier.apply(keys, guessed)
                self._record_input(client.player, keys, guessed)

    def _record_input(self, player: Participant, keys: Input, guessed: bool) -> None:
        """As a row of `tourney.tracks.INPUT`. What the dead press does nothing, and is left out."""
        state = player.state
        if state["alive"] and keys.life in (None, state["life"]):
            view, held = (state["yaw"], state["pitch"]), (keys.forward, keys.right, keys.crouch, keys.walk, keys.fire)
            pressed = keys.jump, keys.dodge, keys.weapon, keys.combo
            when = (self._game.tick + 1) * TICK
            self._match.dispatcher.note_input((when, player.slot, *view, *held, *pressed, guessed))

    def _on_events(self, events: list[tuple[Any, ...]], legs: Array) -> None:
        if self._clients:
            self._events += events
            self._legs.append(legs)

    def states(self) -> dict[BrowserClient, bytes]:
        """To be called after every tick, and as often during a pause."""
        for client in filter(self._has_lost_player, self._clients[:]):
            self.disconnect(client)
        since_tick, events, legs = self._last_sent_tick, self._events, self._legs
        self._last_sent_tick, self._events, self._legs = self._game.tick, [], []
        if not self._clients:
            return {}
        snapshot = take_tick_snapshot(self._game, since_tick, events, legs)
        clock = {"type": "state", "tick": self._game.tick, "pace": 0 if self._match.paused else self._match.speed}
        lines = {}
        for client in self._clients:
            state: dict[str, Any] = clock | client.view.show(snapshot)
            if client.applier:
                state["early"], client.inputs.early = client.inputs.early, None
                state["you"]["may_tag"] = int(client.applier.may_tag)
            lines[client] = to_line(state)
        return lines
