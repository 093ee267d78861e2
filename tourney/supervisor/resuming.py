"""Reads from a tournament file all that is needed to go on with it."""

from pathlib import Path
from typing import Any

import attrs

from judging.votes import Kind
from tourney.arena.maps.catalogue import load_map
from tourney.arena.maps.file import parse_map
from tourney.arena.maps.model import Map
from tourney.errors import InputError
from tourney.record.facts import Player
from tourney.record.reader import TournamentReader
from tourney.record.results import Tally
from tourney.structuring import structure
from tourney.supervisor.seats import Seat, arrange_seats, person_seat
from tourney.supervisor.settings import Settings


@attrs.frozen
class Earlier:
    """The finished rounds. One that was cut short is played again from its start."""

    path: Path
    settings: Settings
    folder: Path
    players: list[Player]
    levels: list[Map]
    learned: dict[str, Any]
    tally: Tally
    finished: int
    next_round: int

    def seats(self) -> list[Seat]:
        """The file holds the models, so they are not read again."""
        seats = arrange_seats(self.settings, self.folder, with_models=False)
        for player in self.players[len(seats) :]:
            if player.kind is Kind.HUMAN:
                consent, agreed = (player.options.get(key, "") for key in ("consent", "agreed"))
                seats.append(person_seat(player.name, consent, agreed, self.settings.outside))
        now, then = ([(p.name, p.kind, p.program) for p in each] for each in (_recorded(seats), self.players))
        if now != then:
            changed = min(set(now) ^ set(then) or then)[0]
            raise InputError(f"cannot resume {self.path}: its settings no longer seat {changed} as they did")
        return seats


def _recorded(seats: list[Seat]) -> list[Player]:
    return [seat.for_the_record() for seat in seats]


def read_earlier(path: Path, changes: dict[str, Any]) -> Earlier:
    """`changes` are settings that may differ this time, such as the server's address."""
    with TournamentReader(path) as file:
        stored = dict(file.settings)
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
        next_round = finished[-1].round + 1 if finished else 1
        tally = file.tally(finished)
        return Earlier(path, settings, folder, file.players, levels, learned, tally, len(finished), next_round)
