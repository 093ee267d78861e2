"""Plays a tournament's rounds and records them."""

import functools
import secrets
from collections.abc import Callable
from datetime import datetime
from pathlib import Path

import attrs

from judging.standings import Results
from tourney.agent.physics import GAME_SECONDS_PER_SECOND
from tourney.arena.maps.catalogue import load_map
from tourney.errors import ServerError, already_exists
from tourney.record.writer import TournamentWriter
from tourney.seeds import derive
from tourney.supervisor.progress import Progress
from tourney.supervisor.round import Round, RoundPlan
from tourney.supervisor.scoreboard import Scoreboard
from tourney.supervisor.seats import Seat
from tourney.supervisor.settings import Settings


@attrs.frozen
class Outcome:
    results: Results
    error: ServerError | None = None  # why it ended early, if nobody stopped it


class Tournament:
    """Making one checks everything that can be checked before play, and writes nothing."""

    def __init__(self, settings: Settings, seats: list[Seat]) -> None:
        self._settings, self._seats = settings, seats
        self._levels = [load_map(name) for name in settings.maps]
        if settings.out and (settings.out.exists() or settings.out.is_symlink()):
            raise already_exists(settings.out)

    def play(self, show: Callable[[Progress], None], should_stop: Callable[[], bool]) -> Outcome:
        settings, players = self._settings, [seat.for_the_record() for seat in self._seats]
        play_round = self._clock()
        learned = {seat.name: seat.knowledge for seat in self._seats if seat.knowledge is not None}
        path, failure = settings.out or _unused_path(), None
        with TournamentWriter(
            path, rules=settings.rules, seed=settings.seed, settings=attrs.asdict(settings), players=players
        ) as writer:
            writer.add_learned(learned)
            board = Scoreboard(writer, settings.rules, players, settings.rounds, show)
            while board.finished < settings.rounds and not should_stop():
                round_ = Round(self._plan(board.finished + 1), self._seats, learned, board)
                try:
                    play_round(round_, should_stop)
                except KeyboardInterrupt:
                    break
                except ServerError as error:
                    failure = error
                    break
                finally:
                    round_.close()
            return Outcome(board.results(), failure)

    def _plan(self, number: int) -> RoundPlan:
        settings = self._settings
        level = self._levels[(number - 1) % len(self._levels)]
        length = round(settings.minutes * 60 * GAME_SECONDS_PER_SECOND, 3)
        # Other programs on this machine can reach a real-time arena's ports.
        password = secrets.token_hex(16) if settings.speed else None
        seed = derive(settings.seed, "round", number)
        return RoundPlan(number, level, seed, length, settings.rules, password, settings.shuffle_weapons)

    def _clock(self) -> Callable[[Round, Callable[[], bool]], None]:
        # Each is imported only when used: in real time the engine stays out of this process.
        if self._settings.speed:
            from tourney.supervisor.real_time import play_in_real_time

            return functools.partial(play_in_real_time, speed=self._settings.speed)
        from tourney.supervisor.lockstep import play_in_lockstep

        return play_in_lockstep


def _unused_path() -> Path:
    return Path("runs", f"{datetime.now():%Y-%m-%d-%H%M%S}-{secrets.token_hex(2)}.db")
