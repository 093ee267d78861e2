"""Plays a tournament's rounds and records them."""

import gc
import secrets
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, ExitStack
from pathlib import Path
from typing import Any

import attrs
import trio

from judging.standings import Results
from tourney.arena.maps.catalogue import load_map
from tourney.arena.maps.file import map_text
from tourney.arena.maps.model import Map
from tourney.errors import InputError, ServerError, already_exists
from tourney.files.run_names import fresh_name
from tourney.files.versioned_json import check_writable
from tourney.gamedata.physics import GAME_SECONDS_PER_SECOND
from tourney.processes.awake_clock import AwakeClock
from tourney.record.facts import Decision
from tourney.record.tally import Tally
from tourney.record.writer import TournamentWriter
from tourney.seeds import derive
from tourney.supervisor.entrants.seats import Seat, person_seat
from tourney.supervisor.people import PeopleHooks
from tourney.supervisor.resume import ResumeState, edited_code
from tourney.supervisor.rounds.elsewhere import PlayedElsewhere
from tourney.supervisor.rounds.phase import Phase
from tourney.supervisor.rounds.plan import RoundPlan
from tourney.supervisor.rounds.progress import Progress
from tourney.supervisor.rounds.recorder import Recorder
from tourney.supervisor.settings import Settings
from tourney.supervisor.venues.base import Venue

MOST_SPOILED_IN_A_ROW = 3


@attrs.frozen
class Outcome:
    """How a tournament ended: its results, and whether every round was played."""

    results: Results | None  # None if it stopped before anything was recorded
    complete: bool
    error: ServerError | InputError | None = None  # why it ended early, if nobody stopped it


class Tournament:
    """Plays the rounds in turn. Making one checks all that can be checked before play, and writes nothing.

    `folder` is where the bots' relative paths start. With `earlier`, it goes on in that file. `venue` replaces the one
    that the settings imply. If it is `watched`, the bots' paths, targets and notes are recorded too. At
    full speed, `elsewhere` may play some of the rounds. Its workers skip the rounds before `first_round`.
    """

    def __init__(
        self,
        settings: Settings,
        seats: list[Seat],
        folder: Path = Path(),
        earlier: ResumeState | None = None,
        venue: Venue | None = None,
        watched: bool = False,
        elsewhere: PlayedElsewhere | None = None,
        first_round: int = 1,
    ) -> None:
        self.watched = watched
        self._settings, self._seats, self._folder, self._earlier = settings, list(seats), folder, earlier
        self.at_full_speed = is_at_full_speed(settings, seats)
        self._levels: list[Map | str] = list(settings.maps or [""])
        if not settings.on_ut2004:
            self._levels = [*earlier.levels] if earlier else [load_map(name) for name in settings.maps]
        if not earlier and settings.out and (settings.out.exists() or settings.out.is_symlink()):
            raise already_exists(settings.out)
        self._venue = venue or self._choose_venue()
        known = {seat.name: seat.knowledge for seat in seats if seat.knowledge is not None}
        self._learned: dict[str, Any] = dict(earlier.learned) if earlier else known
        self._next_round = earlier.next_round if earlier else first_round
        self._elsewhere = elsewhere if elsewhere and self.at_full_speed and not watched else PlayedElsewhere()
        self._recorder: Recorder | None = None

    def play(
        self, show: Callable[[Progress], None], should_stop: Callable[[], bool],
        people_hooks: PeopleHooks | None = None,
        on_note: Callable[[str], None] = lambda _: None,
    ) -> Outcome:  # fmt: skip
        failure: BaseException | None = None
        try:
            with ExitStack() as files:
                trio.run(
                    self._run, files, show, should_stop, people_hooks or PeopleHooks(), on_note, clock=AwakeClock()
                )
        except* (ServerError, InputError, KeyboardInterrupt) as errors:
            failure = _first(errors)
        error = failure if isinstance(failure, ServerError | InputError) else None
        if self._recorder is None and isinstance(error, InputError):
            raise error
        results = self._recorder.final_results() if self._recorder else None
        return Outcome(results, self._next_round > self._settings.rounds, error)

    async def _run(
        self, files: ExitStack, show: Callable[[Progress], None], should_stop: Callable[[], bool],
        people_hooks: PeopleHooks,
        on_note: Callable[[str], None],
    ) -> None:  # fmt: skip
        # The lock comes first, so that a second resume is refused before it opens any port.
        writer = self._earlier and files.enter_context(TournamentWriter.reopen(self._earlier.path))
        if writer and self._earlier:
            self._earlier.record_changes(self._seats, writer, on_note)
        for seat in self._seats:
            if seat.invitation:
                on_note(f"Start {seat.name} by hand, and connect it to {seat.invitation}")
        path = writer.path if writer else self._settings.out or fresh_name(".db")
        if not writer:  # before a server is started for nothing
            check_writable(path)
        async with trio.open_nursery() as nursery:
            nursery.start_soon(_cancel_when, should_stop, nursery.cancel_scope)
            async with self._venue.open(on_note), self._open_hooks(people_hooks, path if writer else None):
                self._recorder = recorder = self._new_recorder(
                    writer or files.enter_context(self._new_file(path)), show
                )
                await people_hooks.gather(recorder, self._next_round)
                with self._elsewhere.open(self._settings, self._seats, self._levels, self._folder, on_note):
                    await self._play_rounds(recorder, people_hooks, should_stop)
                if self._next_round > self._settings.rounds:
                    await people_hooks.finish(recorder.results())
            nursery.cancel_scope.cancel()

    def _open_hooks(self, people_hooks: PeopleHooks, resumed: Path | None) -> AbstractAsyncContextManager[None]:
        if not resumed:
            self._settings, self._seats = self._venue.as_played(self._settings, self._seats)
        people_hooks.on_settings(self._settings)
        return people_hooks.open([seat.for_the_record() for seat in self._seats], resumed)

    async def _play_rounds(
        self, recorder: Recorder, people_hooks: PeopleHooks, should_stop: Callable[[], bool]
    ) -> None:
        spoiled = 0
        while self._next_round <= self._settings.rounds and not should_stop():
            plan = self._plan(self._next_round)
            if not await people_hooks.before_round(plan):
                recorder.save_decision(Decision.SKIP, plan.number)
                self._next_round += 1
                continue
            # A bot in its own process is loaded afresh for each round.
            if edited := [seat.name for seat in self._seats if seat.external and seat.code_now() != seat.code]:
                raise InputError(edited_code(edited))
            plan = attrs.evolve(plan, absent=self._seat_people(people_hooks, recorder), watched=self.watched)
            if file := self._elsewhere.file_of(plan.number, self._learned, should_stop):
                recorder.copy_round(plan, file, self._learned)
                self._next_round += 1
                continue
            if should_stop():
                return
            round_, failure = self._venue.new_round(plan, self._seats, self._learned, recorder), None
            try:
                async with people_hooks.attend(round_):
                    await self._venue.play(round_, should_stop)
                    recorder.wait_for_tags()
            except* ServerError as errors:
                failure = _first(errors)
            finally:
                round_.close(spoiled_by=str(failure) if failure else None)
                self._next_round += round_.phase is Phase.OVER
            del round_
            gc.collect()  # a round has many reference cycles, so its memory would otherwise pile up
            spoiled = spoiled + 1 if failure else 0
            if failure and spoiled >= MOST_SPOILED_IN_A_ROW:
                raise ServerError(f"round {plan.number} failed {spoiled} times in a row: {failure}")

    def _seat_people(self, people_hooks: PeopleHooks, recorder: Recorder) -> frozenset[int]:
        """Gives newcomers their seats, and returns the seats of those who have left."""
        present = {person.name: person for person in people_hooks.people()}
        for person in present.values():
            if all(seat.name != person.name for seat in self._seats):
                self._seats.append(person_seat(person.name, person.consent, person.agreed, self._settings.on_ut2004))
                recorder.add_player(self._seats[-1].for_the_record())
        return frozenset(index for index, seat in enumerate(self._seats) if seat.is_person and seat.name not in present)

    def _new_file(self, path: Path) -> TournamentWriter:
        settings, players = self._settings, [seat.for_the_record() for seat in self._seats]
        return TournamentWriter(
            path,
            rules=settings.rules,
            seed=settings.seed,
            settings=settings.for_the_record() | {"folder": str(self._folder.resolve())},
            players=players,
            maps=[map_text(level) for level in self._levels if isinstance(level, Map)],
            learned=self._learned,
        )

    def _new_recorder(self, writer: TournamentWriter, show: Callable[[Progress], None]) -> Recorder:
        settings, earlier = self._settings, self._earlier
        tally = earlier.tally if earlier else Tally(settings.rules, [seat.for_the_record() for seat in self._seats])
        return Recorder(
            writer, tally, settings.rounds, show, earlier.finished if earlier else 0, settings.on_stock_server
        )

    def _plan(self, number: int) -> RoundPlan:
        settings = self._settings
        level = self._levels[(number - 1) % len(self._levels)]
        length = round(settings.minutes * 60 * GAME_SECONDS_PER_SECOND, 3)
        # Other programs on this machine can reach a real-time arena's ports.
        password = settings.password if settings.on_ut2004 or self.at_full_speed else secrets.token_hex(16)
        seed = derive(settings.seed, "round", number)
        # A judge who knew the tournament's seed could work out who is behind each alias.
        alias_seed = secrets.randbits(63) if settings.humans else None
        return RoundPlan(
            number, level, seed, length, settings.rules, password, settings.shuffle_weapons, alias_seed, settings.damage
        )

    def _choose_venue(self) -> Venue:
        # Each is imported only when used: in real time the engine stays out of this process.
        if self._settings.on_ut2004:
            from tourney.supervisor.venues.ut2004.stock_or_mod import StockOrModVenue
            from tourney.supervisor.venues.ut2004.timeouts import Timeouts

            return StockOrModVenue(self._settings, self._seats, Timeouts(), resumed=bool(self._earlier))
        if self.at_full_speed:
            from tourney.supervisor.venues.lockstep import Lockstep

            return Lockstep()
        from tourney.supervisor.venues.real_time import RealTime

        return RealTime(self._settings.speed or 1.0)


def is_at_full_speed(settings: Settings, seats: list[Seat]) -> bool:
    return not (settings.speed or settings.humans or settings.on_ut2004 or any(seat.needs_real_time for seat in seats))


async def _cancel_when(should_stop: Callable[[], bool], scope: trio.CancelScope) -> None:
    while not should_stop():
        await trio.sleep(0.1)
    scope.cancel()


def _first(errors: BaseException) -> BaseException:
    while isinstance(errors, BaseExceptionGroup):
        errors = errors.exceptions[0]
    return errors
