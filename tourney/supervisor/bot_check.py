"""The steps of `tourney bot check`, and the game that they are tried in."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from attrs import frozen

from judging.votes import Kind, Rules
from tourney.arena.engine.players import NEVER, TICK
from tourney.arena.maps.catalogue import load_map
from tourney.arena.options import GameOptions
from tourney.errors import InputError
from tourney.gamebots.vocabulary import Command
from tourney.gamedata.physics import GAME_SECONDS_PER_SECOND
from tourney.supervisor.entrants.breakpoints import SKIPPED, TERMINAL
from tourney.supervisor.entrants.external.python_bot import LoadError
from tourney.supervisor.entrants.factory import seat_entrants
from tourney.supervisor.entrants.seats import Seat, bot_seat
from tourney.supervisor.gateway.aliases import draw_aliases
from tourney.supervisor.venues.lockstep import LocalGame, take_turn

_MAPS = "DM-Hollow", "DM-Warren"
_SEED, _RULES, _NATIVES_SKILL = 1, Rules.BOTPRIZE2012, 3
_TIME_TO_ACT, _AT_FULL_SPEED, _IN_REAL_TIME = 10.0, 120.0, 10.0  # game seconds


@frozen
class Step:
    """Announces what is checked next."""

    title: str


@frozen
class CheckRemark:
    """A note on the current step. A warning is about something that a tournament would put up with."""

    text: str
    warning: bool = False


class Failure(Exception):
    """The bot has failed the current step. The text may have several lines: what it printed, and then the cause."""


class CheckGame(LocalGame):
    """One entrant against one native, unrecorded, and in real time if the entrant needs that."""

    def __init__(self, seat: Seat, map_name: str, learned: Any) -> None:
        super().__init__(
            load_map(map_name), GameOptions(seed=_SEED, judging=_RULES.judging, damage_scale=_RULES.damage)
        )
        self.commands: list[Command] = []  # since play began
        self.longest_turn = 0.0
        self._real_time = seat.needs_real_time
        seats, aliases = [seat, Seat("native", Kind.NATIVE)], draw_aliases(2, _SEED)
        entrants = seat_entrants(seats, {seat.name: learned}, aliases, _SEED, _RULES, started=lambda: self.started)
        self.arena.add_native(aliases.by_seat[1], _NATIVES_SKILL)
        self.entrant, self.connection = entrants[0], self.connect(entrants[0])
        self.entrant.start(lockstep=not self._real_time)

    def play_until(self, done: Callable[[], object], seconds: float = math.inf) -> bool:
        """False if that many game seconds pass first. Raises Failure at the entrant's first fault."""
        end = self.time + seconds
        while not done():
            if self.time >= end:
                return False
            self._step()
            while self.entrant.driver is None and not self.entrant.faults:  # its process is still being stopped
                self._step()
            self.raise_fault()
        return True

    def kill(self) -> None:
        assert self.connection.player
        self.arena.match.kill(self.connection.player)

    def raise_fault(self) -> None:
        for kind, detail in self.entrant.faults:
            if kind not in ("blocked", "lagging", SKIPPED):
                printed, _, cause = detail.rpartition("\n")
                raise Failure(f"{printed}\n{kind}: {cause}")

    def failure(self, cause: str) -> Failure:
        return Failure(f"{self.entrant.driver.output.rstrip() if self.entrant.driver else ''}\n{cause}")

    def close(self) -> None:
        self.entrant.release()
        self.entrant.close()

    def _step(self) -> None:
        began, waited = time.monotonic(), TERMINAL.seconds_waited
        # Even with no message waiting, since a separate program may send commands at any time.
        commands = take_turn(self.entrant, self.connection, self.time)
        if self.started:
            self.commands += commands
            self.longest_turn = max(self.longest_turn, time.monotonic() - began - (TERMINAL.seconds_waited - waited))
        self.arena.step(self._game.tick + 1 if self._real_time else NEVER)
        if self._real_time:
            time.sleep(max(0.0, TICK / GAME_SECONDS_PER_SECOND - (time.monotonic() - began)))


def check(entry: Any, folder: Path) -> Iterator[Step | CheckRemark]:
    """Announces each step before it tries it, and raises Failure at the first that fails."""
    yield Step("It loads, with its options and models")
    try:
        seat = bot_seat(entry, folder)
    except InputError as error:
        raise Failure(f"{error.output.rstrip() if isinstance(error, LoadError) else ''}\n{error}") from error
    with closing(CheckGame(seat, _MAPS[0], seat.knowledge)) as game:
        if seat.needs_real_time:
            yield from _shake_hands(game, seat)
        else:
            yield Step("It sets itself up")
        yield from _play(game, seat)
        learned = None
        if not seat.needs_real_time:
            yield Step("It saves what it has learned")
            learned = game.entrant.learned(seat.knowledge)
            game.raise_fault()
        yield from (CheckRemark(detail, True) for kind, detail in game.entrant.faults if kind == SKIPPED)
    if not seat.invitation:
        yield Step(f"It starts afresh on another map{'' if learned is None else ', from what it saved'}")
        with closing(CheckGame(seat, _MAPS[1], learned)) as second:
            _join(second)
            _act(second)
    if not seat.needs_real_time:
        yield Step("One seed gives one game")
        with closing(CheckGame(seat, _MAPS[0], seat.knowledge)) as again:
            list(_play(again, seat))
        if again.commands != game.commands:
            yield CheckRemark("It played differently. Use self.random and self.world.time, not random or a clock", True)


def _shake_hands(game: CheckGame, seat: Seat) -> Iterator[Step | CheckRemark]:
    entrant = game.entrant
    yield Step("It connects")
    if seat.invitation:
        yield CheckRemark(f"Start it now, and connect it to {seat.invitation}")
    game.play_until(lambda: entrant.driver and entrant.driver.socket)
    yield Step("It answers HELLO_BOT with READY")
    game.play_until(lambda: entrant.said_ready)
    yield Step("It reads the map, and sends INIT")


def _play(game: CheckGame, seat: Seat) -> Iterator[Step | CheckRemark]:
    _join(game)
    yield Step("It sends commands")
    _act(game)
    seconds = _IN_REAL_TIME if seat.needs_real_time else _AT_FULL_SPEED
    yield Step(f"It plays {seconds:g} game seconds against a native")
    game.play_until(lambda: False, seconds)
    if not any(command.keyword in ("MOVE", "CMOVE") for command in game.commands):
        yield CheckRemark("It never moved", True)
    if not seat.needs_real_time and game.longest_turn > (cycle := seat.grant.cycle / GAME_SECONDS_PER_SECOND):
        yield CheckRemark(f"One turn took {game.longest_turn:.2f} s, and in real time it has {cycle:.2f} s", True)
    yield Step("It goes on after dying")
    game.kill()
    player = game.connection.player
    game.play_until(lambda: player and player.state["alive"], _TIME_TO_ACT)
    _act(game, since=len(game.commands))
    yield Step("It plays fair")
    if blocked := game.entrant.blocked:
        yield CheckRemark(f"The gateway dropped or cut down its {', '.join(blocked)}. It may play all the same", True)
    if game.entrant.driver and (extra := game.entrant.driver.extra_connections):
        yield CheckRemark(extra.capitalize(), True)
    if not seat.judges:
        asked = game.entrant.asked_for_gun
        what = "It asked for the Link Gun, which judges, and was refused" if asked else "It gets no judging gun"
        yield CheckRemark(f"{what}. If it means to vote, set judges = true in its entry of bots", asked)


def _join(game: CheckGame) -> None:
    game.play_until(lambda: game.entrant.joined)
    game.begin()


def _act(game: CheckGame, since: int = 0) -> None:
    if not game.play_until(lambda: len(game.commands) > since, _TIME_TO_ACT):
        cause, refused = f"it sent no command in {_TIME_TO_ACT:g} game seconds", list(game.entrant.blocked)
        if game.entrant.asked_for_gun:
            refused.append("asking for the Link Gun, which needs judges = true")
        raise game.failure(f"{cause}, apart from what was refused: {', '.join(refused)}" if refused else cause)
