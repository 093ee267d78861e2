"""Reads from a tournament file all that is needed to go on with it."""

import shlex
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import attrs

from judging.votes import Kind
from tourney.arena.maps.catalogue import load_map
from tourney.arena.maps.file import parse_map
from tourney.arena.maps.model import Map
from tourney.errors import InputError, unknown
from tourney.files.validation import structure
from tourney.record.fact_reader import FactReader
from tourney.record.facts import Attempt, Decision, PlayerRecord
from tourney.record.stored_settings import with_damage
from tourney.record.tally import Tally
from tourney.record.writer import TournamentWriter
from tourney.supervisor.entrants.seats import Seat, arrange_seats, native_seat, person_seat
from tourney.supervisor.settings import Settings


@attrs.frozen
class ResumeState:
    """What a file holds of its finished rounds. A round that was cut short is played again from its start."""

    path: Path
    settings: Settings
    folder: Path
    players: list[PlayerRecord]
    levels: list[Map]
    learned: dict[str, Any]
    tally: Tally
    finished: int
    next_round: int
    addresses: dict[str, Any]  # the settings that were changed for this time
    same: Sequence[str] = ()  # bots that may go on though their code has changed

    def seats(self) -> list[Seat]:
        """The file holds the models, so they are not read again."""
        seats = arrange_seats(self.settings, self.folder, with_models=False)
        for player in self.players[len(seats) :]:
            if player.kind is Kind.HUMAN:
                consent, agreed = (player.options.get(key, "") for key in ("consent", "agreed"))
                seats.append(person_seat(player.name, consent, agreed, self.settings.on_ut2004))
            elif player.kind is Kind.NATIVE and self.settings.botprize_mod:  # which adds its own
                seats.append(native_seat(player.name, player.grants.get("skill")))
        seated, recorded_as = ([(p.name, p.kind, p.program) for p in each] for each in (_recorded(seats), self.players))
        if seated != recorded_as:
            changed = min(set(seated) ^ set(recorded_as) or recorded_as)[0]
            raise InputError(f"cannot resume {self.path}: its settings no longer seat {changed} as they did")
        seats = [seat.as_first_played(player) for seat, player in zip(seats, self.players, strict=True)]
        if unseated := next((name for name in self.same if name not in {seat.name for seat in seats}), None):
            raise InputError(f"--same: {unknown('bot', unseated, (seat.name for seat in seats if seat.code))}")
        if edited := [p.name for p, _ in self._with_other_code(seats) if p.code and p.name not in self.same]:
            raise InputError(f"cannot resume {self.path}: {edited_code(edited)}")
        return seats

    def record_changes(self, seats: list[Seat], writer: TournamentWriter, on_note: Callable[[str], None]) -> None:
        """Stores the new addresses for the next resume. A bot whose code has changed is recorded with both digests."""
        writer.change_settings(self.addresses)
        for player, code in self._with_other_code(seats):
            writer.set_code(player.name, f"{player.code}+{code}")
            why = "has changed" if player.code else "is not recorded in this older file, and may have changed"
            on_note(f"The code of {player.name} {why}. It goes on as the same bot.")

    def _with_other_code(self, seats: list[Seat]) -> list[tuple[PlayerRecord, str]]:
        pairs = zip(self.players, seats, strict=True)
        return [(player, seat.code) for player, seat in pairs if player.code.rpartition("+")[2] != seat.code]


def edited_code(names: Sequence[str]) -> str:
    flags = " ".join(f"--same {shlex.quote(name)}" for name in names)
    return (
        f"the code of {' and '.join(names)} has changed since the tournament began. "
        f"Undo that and resume, or resume with {flags} to score old and new as one"
    )


def _recorded(seats: list[Seat]) -> list[PlayerRecord]:
    return [seat.for_the_record() for seat in seats]


def _tally(file: FactReader, attempts: list[Attempt]) -> Tally:
    tally = Tally(file.rules, file.players)
    for attempt in attempts:
        tally.begin_round(file.merged_judges(attempt))
        for fact in file.scored_facts(attempt):
            tally.add(fact)
        for fault in file.faults(attempt):
            tally.add(fault)
    return tally


def read_resume_state(path: Path, changes: dict[str, Any], same: Sequence[str] = ()) -> ResumeState:
    """`changes` are settings that may differ this time, such as the server's address."""
    with FactReader(path) as file:
        stored = with_damage(file.settings)
        folder, digests = Path(stored.pop("folder", "")), stored.pop("map_digests", None)
        try:
            settings = structure(stored | {key: new for key, new in changes.items() if new is not None}, Settings)
        except InputError as error:
            raise InputError(f"cannot resume {path}: {error}") from error
        if digests is None:  # format 1 kept only the maps that had been played
            levels = [load_map(name) for name in settings.maps]
        else:
            levels = [parse_map(file.stored_map(digest), str(path)) for digest in digests]
        finished = [attempt for attempt in file.rounds if attempt.finished]
        learned = file.learned(None) | (file.learned(finished[-1]) if finished else {})
        skipped = [number or 0 for kind, number in file.decisions() if kind is Decision.SKIP]
        next_round = max([0, *skipped, *(attempt.round for attempt in finished)]) + 1
        recorded = settings.for_the_record()
        addresses = {key: recorded[key] for key, new in changes.items() if new is not None and key != "password"}
        tally = _tally(file, finished)
        return ResumeState(
            path, settings, folder, file.players, levels, learned, tally, len(finished), next_round, addresses, same
        )
