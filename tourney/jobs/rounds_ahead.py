"""Plays a tournament's later rounds on other cores, while the tournament plays the present one.

A round depends only on its number and on what the bots have learned. So while that stays the same, rounds can be played
at once. One is used only if it was played from just what the tournament would have played it from.
"""

import json
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import chdir, closing, contextmanager
from pathlib import Path
from typing import Any

import attrs

from tourney.arena.maps.file import map_text
from tourney.arena.maps.model import Map
from tourney.errors import InputError
from tourney.jobs.job import Job, JobError
from tourney.jobs.local_pool import LocalWorkers
from tourney.jobs.packed_tournament import PackedTournament, unpack_settings
from tourney.jobs.pools import usable_cores
from tourney.supervisor.entrants.breakpoints import SKIPPED
from tourney.supervisor.entrants.seats import Grant, Seat, arrange_seats
from tourney.supervisor.rounds.elsewhere import PlayedElsewhere
from tourney.supervisor.settings import Settings
from tourney.supervisor.tournament import Tournament

# A worker takes over a second to start, so by default none is started for less play than this many seconds.
_WORTH_WORKERS = 4.0
_SECONDS_A_PLAYER_MINUTE = 0.03  # at the least


class _Stopped(Exception):
    """The user has stopped the tournament while it waited for a worker."""


class RoundsAhead(PlayedElsewhere):
    """Plays up to `jobs` rounds at once, counting the tournament's own. None is one on each core, where that pays.

    An external bot's rounds are played at once only if `jobs` is given.
    """

    def __init__(self, jobs: int | None) -> None:
        self._jobs, self._worker_count = jobs, (jobs or usable_cores()) - 1
        self._files: dict[int, Path | None] = {}  # by round. None while it is being played
        self._played_from = ""  # what the bots had learned before those rounds, as JSON
        self._before_last: str | None = None  # and before the last round
        self._rounds_that_taught = 0
        self._given: Path | None = None
        self._began, self._seconds_a_round = time.monotonic(), 0.0

    @contextmanager
    def open(
        self, settings: Settings, seats: Sequence[Seat], levels: Sequence[Map | str], folder: Path,
        on_note: Callable[[str], None],
    ) -> Iterator[None]:  # fmt: skip
        self._settings, self._seats, self._levels, self._folder = settings, seats, levels, folder.resolve()
        self._on_note = on_note
        self._seconds_a_round = _SECONDS_A_PLAYER_MINUTE * len(seats) * settings.minutes
        with closing(LocalWorkers(self._worker_count, on_note)) as self._workers:
            if printer := next((s for s in seats if s.external and s.external.process_options.print_to), None):
                self._give_up(f"{printer.name} prints to one file")
            elif not self._jobs and any(seat.external for seat in seats):
                self._give_up("a bot may keep files of its own, through which a round could depend on the last")
            yield

    def file_of(self, number: int, learned: Mapping[str, Any], should_stop: Callable[[], bool]) -> Path | None:
        if not self._worker_count:
            return None
        states = {name: state for name, state in learned.items() if state is not None}
        before_last, self._before_last = self._before_last, (now := json.dumps(states))
        self._rounds_that_taught += before_last not in (None, now)
        if self._given:
            self._given.unlink()
        elif before_last is not None:
            self._seconds_a_round = max(self._seconds_a_round, time.monotonic() - self._began)
        self._given, self._began = None, time.monotonic()

        if number in self._files and now == self._played_from:
            self._given = self._wait_for(number, should_stop)
        elif number in self._files:
            self._give_up("a bot has learned something")
        elif now == before_last or not any(seat.program and seat.program.saves for seat in self._seats):
            self._played_from = now
            self._start_those_after(number, states)
        elif self._jobs and self._rounds_that_taught == 2:  # a stand-in saves only what it drew in the first
            self._on_note("Rounds are played one at a time while each starts from what a bot learned in the last.")
        return self._given

    def _start_those_after(self, number: int, learned: Mapping[str, Any]) -> None:
        settings, seats = self._settings, self._seats
        seconds_left = (settings.rounds - number + 1) * self._seconds_a_round
        if not (self._jobs or self._workers.started or seconds_left >= _WORTH_WORKERS):
            return
        for later in range(number + 1, min(number + self._worker_count, settings.rounds) + 1):
            level = self._levels[(later - 1) % len(self._levels)]
            assert isinstance(level, Map)
            packed = PackedTournament(
                json.loads(json.dumps(settings.for_the_record() | {"out": None, "rounds": later})),
                [seat.name for seat in seats],
                [(level.name, map_text(level))],
                [learned.get(seat.name) for seat in seats],
                [],
                str(self._folder),
            )
            arguments = {"grants": [attrs.asdict(seat.grant) for seat in seats], "codes": [s.code for s in seats]}
            self._workers.submit(
                Job(f"round {later}", f"{__name__}:play_last_round", arguments | {"tournament": packed.as_json()})
            )
            self._files[later] = None

    def _wait_for(self, number: int, should_stop: Callable[[], bool]) -> Path | None:
        def check_for_stop() -> None:
            if should_stop():
                raise _Stopped

        try:
            while self._files[number] is None:
                _, (finished, file) = self._workers.take(check_for_stop)
                self._files[finished] = Path(file)
        except _Stopped:
            return None
        except (JobError, InputError) as error:  # the tournament will meet the same trouble, if it is the round's
            self._give_up(str(error).strip().rpartition("\n")[2])
            return None
        return self._files.pop(number)

    def _give_up(self, reason: str) -> None:
        if self._worker_count and (self._jobs or self._workers.started):
            self._on_note(f"Rounds are played one at a time: {reason}.")
        self._worker_count = 0
        self._workers.close()


def play_last_round(tournament: dict[str, Any], grants: list[dict[str, Any]], codes: list[str]) -> tuple[int, str]:
    """For a worker. Gives the round's number and its file, which lies among the worker's temporary files."""
    packed = PackedTournament(**tournament)
    assert packed.folder
    scratch, folder = Path(tempfile.mkdtemp()), Path(packed.folder)
    with chdir(scratch):
        settings = unpack_settings(packed, packed.settings["seed"])
        seats = arrange_seats(settings, folder, with_models=False)
        if [seat.code for seat in seats] != codes:
            raise InputError("a bot's code has changed")
        seats = [
            attrs.evolve(seat, grant=Grant(**grant), knowledge=known)
            for seat, grant, known in zip(seats, grants, packed.knowledge, strict=True)
        ]
        outcome = Tournament(settings, seats, folder, first_round=settings.rounds).play(lambda _: None, lambda: False)
    if outcome.error:
        raise InputError(str(outcome.error))
    assert outcome.results
    if stopping := [player.name for player in outcome.results.players if SKIPPED in dict(player.faults)]:
        raise InputError(f"{stopping[0]} calls breakpoint(), which a worker cannot answer")
    for map_file in settings.maps:
        (scratch / map_file).unlink()
    return settings.rounds, str(scratch / str(settings.out))
