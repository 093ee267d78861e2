"""Pieces a journal together from the control connection and the players' own streams."""

from collections import Counter, deque
from typing import Any

import numpy as np
from attrs import frozen

from tourney.arena import journal
from tourney.gamebots import messages as m
from tourney.gamebots.values import ZERO
from tourney.gamebots.vocabulary import Message
from tourney.gamedata.geometry import turn_between
from tourney.gamedata.weapons import Weapon, weapon_of
from tourney.supervisor.venues.ut2004.journal.deduplicate import Deaths, Event, Hits
from tourney.supervisor.venues.ut2004.roster import Roster
from tourney.tracks import HIT, POSE

_TAKES_BEHIND = 3  # so that every stream has been read before an event is settled
LONGEST_GAP = 2.5  # between a living player's batches
_ARTIFICIAL_DEATH = "engine.damagetype"


@frozen
class KnownState:
    """What the control connection does not say of a player. -1 is unknown."""

    until: float = 0.0
    crouched: bool = False
    firing: int = 0
    health: int = -1
    armour: int = -1


class JournalBuilder:
    """Gathers poses, hits and deaths, and hands them over once no more reports of them can come."""

    def __init__(self, roster: Roster) -> None:
        self.roster = roster
        self.now = 0.0  # the latest time that any connection has told
        self.awaits_restart = False
        self.started_at: float | None = None
        self.deaths, self.hits = Deaths(), Hits()
        self.reported_deaths: Counter[str] = Counter()  # deaths, by id
        self.with_strangers = 0  # deaths that were left out
        self._time = 0.0
        self._batch: dict[str, m.Player] | None = None
        self._states: dict[str, KnownState] = {}
        self._poses: deque[tuple[Any, ...]] = deque()
        self._scored_deaths: dict[str, int] = {}
        self._counted: list[tuple[float, str]] = []  # each death that the scores showed
        self._horizons = deque([0.0], maxlen=_TAKES_BEHIND + 1)

    def on_control_messages(self, messages: list[Message]) -> None:
        for message in messages:
            match message:
                case m.Player() if self._batch is not None:
                    self._batch[message.id] = message
                case m.Score():
                    more = message.deaths - self._scored_deaths.get(message.id, 0)
                    self._counted += [(self._time, message.id)] * min(more, 100) if self.started_at is not None else []
                    self._scored_deaths[message.id] = message.deaths
                case m.BatchStart():
                    self._time, self.now, self._batch = message.time, max(self.now, message.time), {}
                case m.BatchEnd() if self._batch is not None:
                    self.roster.on_batch(self._batch)
                    self._add_poses()
                    self._batch = None
                case m.Joined():
                    self.roster.note_name(message.id, message.name)
                case m.Restart(finished=True) if self.awaits_restart and self.started_at is None:
                    self._scored_deaths.clear()
                    self.start()

    def start(self) -> None:
        """The round begins at the last control batch."""
        self.started_at = self._time
        self.roster.news.append(journal.Restarted(self._time))

    def note_self(self, player_id: str, state: m.Self, time: float) -> None:
        firing = 2 if state.alt_firing else int(state.shooting)
        self._states[player_id] = KnownState(time + LONGEST_GAP, state.crouched, firing, state.health, state.armor)

    def note_sighting(self, player: m.Player, time: float) -> None:
        """All that can be known of a native, which cannot be observed."""
        known = self._states.get(player.id)
        if known is None or known.health < 0:
            self._states[player.id] = KnownState(time + 0.3, bool(player.crouched), player.firing or 0)

    def forget_state(self, player_id: str) -> None:
        self._states.pop(player_id, None)

    def take(self) -> journal.Journal:
        """Gives the journal since the last call, which runs a little behind the server."""
        self._horizons.append(self.now)
        entries, self.roster.news = self.roster.news, []
        if self.started_at is None:
            return journal.Journal(self.now, entries)
        until, start, seats = max(self._horizons[0], self.started_at), self.started_at, self.roster.seats
        for death in self.deaths.take(until):
            if not self._is_among_seats(death):
                self.with_strangers += 1
            elif (cause := death.cause or "unknown").lower() != _ARTIFICIAL_DEATH:
                entries.append(
                    journal.Death(max(death.t, start), seats[death.victim], seats.get(death.by or "", -1), cause)
                )
        hits = [
            (hit.t, seats[hit.victim], seats.get(hit.by or "", -1), _weapon_behind(hit.cause), _short(hit.damage))
            for hit in self.hits.take(until)
            if self._is_among_seats(hit)
        ]
        poses = []
        while self._poses and self._poses[0][0] <= until:
            poses.append(self._poses.popleft())
        tracks = {"poses": np.array(poses, POSE), "hits": np.array(hits, HIT)}
        return journal.Journal(until, entries, {name: rows for name, rows in tracks.items() if len(rows)})

    def finish(self) -> None:
        """No more reports will come, so the next `take` keeps nothing back."""
        self._horizons += [self.now] * _TAKES_BEHIND

    def unreported_deaths(self) -> Counter[int]:
        """By seat, the deaths that the server's scores show and nobody reported."""
        counted = Counter(player_id for t, player_id in self._counted if t <= self._horizons[0])
        missed = (counted - self.reported_deaths).elements()
        return Counter(self.roster.seats[player_id] for player_id in missed if player_id in self.roster.seats)

    def _is_among_seats(self, event: Event) -> bool:
        return event.victim in self.roster.seats and (not event.by or event.by in self.roster.seats)

    def _add_poses(self) -> None:
        for player in self.roster.listed.values() if self.started_at is not None else ():
            seat = self.roster.seats.get(player.id)
            if seat is not None and player.weapon and player.location and not player.spectator:
                known = self._states.get(player.id)
                state = known if known and known.until >= self._time else KnownState()
                (pitch, yaw, _), velocity = player.rotation or ZERO, player.velocity or ZERO
                self._poses.append((
                    self._time, seat, *player.location, int(yaw) % 65536, _short(turn_between(0, pitch)),
                    *map(_short, velocity), state.crouched, velocity[2] != 0, Weapon.named(player.weapon) or 0,
                    min(max(state.firing, 0), 2), _short(state.health), _short(state.armour),
                ))  # fmt: skip


def _weapon_behind(cause: str | None) -> int:
    return weapon_of(cause or "") or 0


def _short(value: float) -> int:
    return max(-32768, min(32767, round(value)))
