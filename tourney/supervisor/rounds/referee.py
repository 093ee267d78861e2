"""Turns the server's journal into facts under the players' real names, and applies the rules' penalties."""

from collections import deque
from collections.abc import Iterator, Sequence
from typing import Any

import attrs
import numpy as np
from numpy.typing import NDArray

from judging.playlog import Sample
from judging.votes import Rules, Tag, VoteTracker, humans
from tourney.arena import journal
from tourney.record.facts import Frag, Penalty
from tourney.supervisor.entrants.seats import Seat
from tourney.supervisor.gateway.aliases import AliasTable
from tourney.tracks import PLAYER_COLUMNS

_ARTIFICIAL_DEATH = "Engine.DamageType"  # the cause of a death by a restart or a penalty


class Referee:
    """Knows which seat is behind each alias. It keeps the round's clock, and leaves out all that falls outside it."""

    def __init__(
        self, number: int, length: float, rules: Rules, seats: Sequence[Seat], alias_table: AliasTable
    ) -> None:
        """`length` is in game seconds."""
        self.entered = 0  # how many players have joined
        self.spawned: set[int] = set()  # seats
        self.started_at: float | None = None  # the round's time 0 on the server's clock, once that is known
        self.played = 0.0
        self.length = length
        self._number, self._rules = number, rules
        self._seats, self._alias_table = seats, alias_table
        self._names = {alias: seat.name for alias, seat in zip(alias_table.by_seat, seats, strict=True)}
        self._humans = humans({seat.name: seat.kind for seat in seats})
        # By slot, which is the server's index of a player. The last place serves slot -1, which is nobody.
        self._seat_in = np.full(256, -1, np.int8)
        self._votes: VoteTracker[Tag] = VoteTracker(rules)
        self._unsent: list[journal.PenaltyOrder] = []
        self._awaited: deque[Penalty] = deque()  # until the arena reports that it has applied them

    def since_start(self, time: float) -> float:
        return round(time - (self.started_at or 0.0), 3)

    def seat(self, slot: int, seat: int) -> None:
        self._seat_in[slot] = seat

    def facts(self, chunk: journal.Journal) -> list[Frag | Tag | Penalty]:
        """Reads the next chunk of the journal, and gives what it holds of the round's play."""
        facts: list[Frag | Tag | Penalty] = []
        for entry in chunk.entries:
            match entry:
                case journal.Entered():
                    self.entered += 1
                    self.seat(entry.slot, self._alias_table.by_seat.index(entry.name))
                    self._alias_table.learn(entry.id, entry.name)
                case journal.Spawn():
                    self.spawned.add(int(self._seat_in[entry.slot]))
                case journal.Restarted():
                    self.started_at = entry.t
                case journal.PenaltyApplied():
                    facts.append(attrs.evolve(self._awaited.popleft(), fatal=entry.fatal))
                case journal.Death() if self._is_in_play(entry.t) and entry.cause != _ARTIFICIAL_DEATH:
                    killer = self._name(entry.killer) if entry.killer >= 0 else None
                    facts.append(Frag(self.since_start(entry.t), killer, self._name(entry.victim), entry.cause))
                case journal.Tagged() if self._is_in_play(entry.t):
                    facts.append(self._tag(entry))
        if self.started_at is not None:
            self.played = min(self.length, self.since_start(chunk.time))
        return facts

    def take_penalties(self) -> list[journal.PenaltyOrder]:
        """Those for the arena to apply, since the last call."""
        penalties, self._unsent = self._unsent, []
        return penalties

    def close(self) -> list[Penalty]:
        """The penalties not yet applied when the round ended: their points count, but nobody died."""
        return [attrs.evolve(penalty, fatal=False) for penalty in self._awaited]

    def tracks(self, chunk: journal.Journal) -> Iterator[tuple[str, NDArray[Any]]]:
        """The rows that fall within the round, on its clock and by seat."""
        if self.started_at is None:
            return
        for name, rows in chunk.tracks.items():
            rows = self._within_the_round(rows)
            for column in PLAYER_COLUMNS:
                if column in (rows.dtype.names or ()):
                    rows[column] = self._seat_in[rows[column]]
            yield name, rows

    def intents(self, rows: NDArray[Any], seat: int) -> NDArray[Any]:
        """The same for one bot's intents."""
        rows["player"] = seat
        return self._within_the_round(rows)

    def play_log(self, samples: list[Sample]) -> list[Sample]:
        """Changes a gateway's samples to the round's clock and to real names, and gives those within the round."""
        for sample in samples:
            sample.t, sample.opponent = self.since_start(sample.t), self._names[sample.opponent]
        return [sample for sample in samples if sample.t <= self.length]

    def _within_the_round(self, rows: NDArray[Any]) -> NDArray[Any]:
        times = np.round(rows["t"].astype(float) - (self.started_at or 0.0), 3)
        within = (times > 0) & (times <= self.length)
        rows = rows[within]
        rows["t"] = times[within]
        return rows

    def _is_in_play(self, time: float) -> bool:
        return self.started_at is not None and self.since_start(time) <= self.length

    def _name(self, slot: int) -> str:
        return self._seats[self._seat_in[slot]].name

    def _tag(self, hit: journal.Tagged) -> Tag:
        tag = Tag(self._number, self.since_start(hit.t), self._name(hit.judge), self._name(hit.target), hit.alternate)
        if self._rules is Rules.CEC2011 and self._votes.cast(tag):
            penalty = Penalty(tag.t, tag.judge, tag.target, right=tag.says_human == (tag.target in self._humans))
            self._awaited.append(penalty)
            self._unsent.append(
                journal.PenaltyOrder(hit.target if penalty.right else hit.judge, hit.judge, penalty.points)
            )
        return tag
