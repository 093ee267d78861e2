"""Keeps what happened in a round until it is known to whom: a person's seat is learned from the vote log."""

from collections import deque
from collections.abc import Iterator, Mapping

import numpy as np
from attrs import evolve

from judging.playlog import Sample
from tourney.arena import journal
from tourney.supervisor.venues.ut2004.botprize_mod.roster import ModPlayer
from tourney.tracks import PLAYER_COLUMNS


class HeldPlay:
    """Hands over journals and play logs in their order, without the players who turn out to have no seat."""

    def __init__(self, players: Mapping[str, ModPlayer]) -> None:
        self.deaths_left_out = 0
        self._players = players
        self._journals: deque[tuple[journal.Journal, set[int]]] = deque()  # each with the slots that it names
        self._samples: deque[tuple[str, Sample]] = deque()

    def add_journal(self, chunk: journal.Journal) -> None:
        slots = {slot for death in _deaths(chunk) for slot in (death.victim, death.killer)}
        for rows in chunk.tracks.values():
            slots.update(*(rows[column].tolist() for column in PLAYER_COLUMNS if column in (rows.dtype.names or ())))
        self._journals.append((chunk, slots))

    def add_samples(self, observer_id: str, samples: list[Sample]) -> None:
        """Their opponents go by the server's ids."""
        self._samples += ((observer_id, sample) for sample in samples)

    def take_journals(self, now: float) -> Iterator[journal.Journal]:
        unsettled = {player.slot for player in self._players.values() if not player.is_settled}
        strangers = {player.slot for player in self._players.values() if player.is_stranger}
        while self._journals and not self._journals[0][1] & unsettled:
            chunk, _ = self._journals.popleft()
            deaths = _deaths(chunk)
            kept = [death for death in deaths if strangers.isdisjoint((death.victim, death.killer))]
            self.deaths_left_out += len(deaths) - len(kept)
            tracks = {}
            for name, rows in chunk.tracks.items():
                for column in set(PLAYER_COLUMNS).intersection(rows.dtype.names or ()):
                    rows = rows[~np.isin(rows[column], list(strangers))]
                tracks[name] = rows
            yield evolve(chunk, time=now, entries=[*kept], tracks=tracks)

    def take_samples(self) -> Iterator[tuple[int, int, Sample]]:
        """Each with the seats of its observer and its opponent."""
        while self._samples:
            observer_id, sample = self._samples[0]
            observer, opponent = self._players[observer_id], self._players[sample.opponent]
            if not (observer.is_settled and opponent.is_settled):
                return
            self._samples.popleft()
            if observer.seat is not None and opponent.seat is not None:
                yield observer.seat, opponent.seat, sample


def _deaths(chunk: journal.Journal) -> list[journal.Death]:
    return [entry for entry in chunk.entries if isinstance(entry, journal.Death)]
