"""One entrant against one native, unrecorded, at the pace that the entrant needs."""

import time
from collections.abc import Callable
from typing import Any

from judging.votes import Kind, Rules
from tourney.arena.engine.players import NEVER, TICK
from tourney.arena.maps.catalogue import load_map
from tourney.arena.options import GameOptions
from tourney.arena.server import Arena
from tourney.gamebots.vocabulary import Command
from tourney.gamedata.physics import GAME_SECONDS_PER_SECOND
from tourney.supervisor.entrants.factory import seat_entrants
from tourney.supervisor.entrants.seats import Seat
from tourney.supervisor.gateway.aliases import draw_aliases
from tourney.supervisor.venues.lockstep import take_turn

_SEED, _RULES, _NATIVES_SKILL = 1, Rules.BOTPRIZE2012, 3


class Failure(Exception):
    """Its text may have several lines: what the bot printed, and then the cause."""


class CheckGame:
    def __init__(self, seat: Seat, map_name: str, learned: Any) -> None:
        self.arena = Arena(load_map(map_name), GameOptions(seed=_SEED, judging=_RULES.judging))
        self.commands: list[Command] = []  # since play began
        self.longest_turn = 0.0
        self._alias_table, self._real_time = draw_aliases(2, _SEED), seat.needs_real_time
        seats = [seat, Seat("native", Kind.NATIVE)]
        self.entrant = seat_entrants(seats, {seat.name: learned}, self._alias_table, _SEED, _RULES)[0]
        self.arena.add_native(self._alias_table.by_seat[1], _NATIVES_SKILL)
        self.connection = self.arena.connect_bot()
        self.entrant.start(lockstep=not self._real_time)

    def play_until(self, done: Callable[[], object], seconds: float = float("inf")) -> bool:
        """False if that many game seconds pass first. Raises Failure at the entrant's first fault."""
        game = self.arena.match.game
        end = game.time + seconds
        while not done():
            if game.time >= end:
                return False
            self._step()
            while self.entrant.driver is None and not self.entrant.faults:  # its process is still being stopped
                self._step()
            self.raise_fault()
        return True

    def begin(self) -> None:
        self._alias_table.round_started = True
        self.arena.match.restart()

    def kill(self) -> None:
        assert self.connection.player
        self.arena.match.kill(self.connection.player)

    def raise_fault(self) -> None:
        for kind, detail in self.entrant.faults:
            if kind not in ("blocked", "lagging"):
                printed, _, cause = detail.rpartition("\n")
                raise Failure(f"{printed}\n{kind}: {cause}")

    def fail(self, cause: str) -> Failure:
        return Failure(f"{self.entrant.driver.output.rstrip() if self.entrant.driver else ''}\n{cause}")

    def close(self) -> None:
        self.entrant.release()
        self.entrant.close()

    def _step(self) -> None:
        game, began = self.arena.match.game, time.monotonic()
        commands = take_turn(self.entrant, self.connection, game.time)
        if self._alias_table.round_started:
            self.commands += commands
            self.longest_turn = max(self.longest_turn, time.monotonic() - began)
        self.arena.step(game.tick + 1 if self._real_time else NEVER)
        if self._real_time:
            time.sleep(max(0.0, TICK / GAME_SECONDS_PER_SECOND - (time.monotonic() - began)))
