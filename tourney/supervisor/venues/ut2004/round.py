"""A round on an outside server, without I/O: who is let in when, the ballots, and what could not be recorded."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import Any

from attrs import evolve

from judging.votes import Kind
from tourney.gamebots import commands as c
from tourney.gamebots.vocabulary import Command
from tourney.record.facts import Away
from tourney.supervisor.entrants.seats import Seat
from tourney.supervisor.rounds.recorder import Recorder
from tourney.supervisor.rounds.round import Round, RoundPlan
from tourney.supervisor.venues.ut2004.join_order import JoinOrder
from tourney.supervisor.venues.ut2004.journal.builder import JournalBuilder
from tourney.supervisor.venues.ut2004.message_filter import Ut2004MessageFilter
from tourney.supervisor.venues.ut2004.observers import Observer
from tourney.supervisor.venues.ut2004.roster import PlayerType, Roster, type_of

PEOPLE_TIMEOUT = 180.0
# Turns for which a bot may be listed without a seat. One of ours is, until its own connection has been read.
_KICKED_AFTER, _KICKED_UNDER_AN_ALIAS_AFTER = 5, 100


class Ut2004Round(Round):
    def __init__(self, plan: RoundPlan, seats: Sequence[Seat], learned: dict[str, Any], recorder: Recorder) -> None:
        super().__init__(plan, seats, learned, recorder)
        self.alias_table.learns_by_name = False
        for seat, entrant in self.entrants.items():
            entrant.gateway.message_filter = Ut2004MessageFilter(
                self.alias_table, self.alias_table.by_seat[seat], plan.rules
            )
        self.roster = Roster([seat.kind for seat in seats], self.alias_table)
        self.journal_builder = JournalBuilder(self.roster)
        self.remarks: list[str] = []  # for the organiser, until the venue takes them
        self._people = {index for index in self.alias_table.join_order if seats[index].kind is Kind.HUMAN}
        self._arrivals = JoinOrder(self.alias_table.join_order, frozenset(self._people))
        self._observers: dict[str, Observer] = {}  # by id
        self._turns_as_stranger: Counter[str] = Counter()
        self._intruders: set[str] = set()  # the strangers who were there during play
        self._unobserved: list[tuple[str, str]] = []  # name and detail, until there is a round to record them in

    def name_of(self, seat: int) -> str:
        return self._seats[seat].name

    def may_join(self, seat: int) -> bool:
        return seat in self._arrivals.admitted or self.alias_table.round_started

    def dismiss(self, name: str) -> None:
        """The server cannot throw a person out, so they become a stranger."""
        super().dismiss(name)
        for seat in [seat for seat in self._people if self.name_of(seat) == name]:
            self._people.remove(seat)
            self.roster.dismiss(seat)
            self.notices.pop(name, None)

    def commands_for_the_server(self, waited: float) -> list[Command]:
        if self.bots_ready:
            waits_for_people = not self.impatient and self._waited < PEOPLE_TIMEOUT
            self._arrivals.advance(self._waited, self._settled(), waits_for_people)
        commands = super().commands_for_the_server(waited)
        self.journal_builder.awaits_restart = self.alias_table.round_started
        return self._deal_with_strangers() + commands

    @property
    def _patience(self) -> float:
        """The bots' time runs from when the last was let in. People get longer."""
        if not self._arrivals.done:
            return math.inf
        missing = set(self.alias_table.join_order) - self._settled()
        for_bots = 0 if missing and missing <= self._people else super()._patience
        for_people = PEOPLE_TIMEOUT if missing & self._people and not self.impatient else 0
        return max(round(self._arrivals.last_at + for_bots), for_people)

    def _settled(self) -> set[int]:
        return self.referee.spawned | self._absent | {seat for seat, entrant in self.entrants.items() if entrant.out}

    def call_people(self, game_address: str) -> list[Observer]:
        """Tells those who are not on the server how to get there, and gives an observer for each who has come."""
        arrived = []
        for seat in self._people:
            name, alias = self.name_of(seat), self.alias_table.by_seat[seat]
            if self.roster.is_present(seat):
                self.notices.pop(name, None)
                if (player_id := self.roster.ids[seat]) not in self._observers:
                    self._observers[player_id] = Observer(self.journal_builder, seat, player_id)
                    arrived.append(self._observers[player_id])
            elif self.roster.is_spectating(seat):
                self.notices[name] = "You are only watching. In UT2004, press Fire or choose Join Game"
            else:
                self.notices[name] = f"In UT2004, open the console and type:\nopen {game_address}?Name={alias}"
        return arrived

    def note_unobserved(self, seat: int, detail: str) -> None:
        self._unobserved.append((self.name_of(seat), detail))

    def take_stock(self) -> None:
        self.hear(self.journal_builder.take())
        if self.begun:
            while self._unobserved:
                name, detail = self._unobserved.pop(0)
                self.add_fault(name, "unobserved", detail)
            self._note_absences()
            self._cast_bots_ballots()
            self._record_peoples_logs()

    def report(self, note: str = "") -> None:
        if not note and not self.alias_table.round_started and self.notices and self.bots_ready:
            note = f"waiting for {', '.join(sorted(self.notices))} to join the game"
        super().report(note)

    def close(self, spoiled_by: str | None = None) -> None:
        self.notices.clear()
        if self._intruders:
            deaths = f"{self.journal_builder.with_strangers} deaths that they had a part in are left out"
            self.add_fault("server", "strangers", f"{len(self._intruders)} without a seat played, and {deaths}")
        if missed := self.journal_builder.unwitnessed():
            who = ", ".join(f"{count} of {self.name_of(seat)}" for seat, count in sorted(missed.items()))
            self.add_fault("server", "unwitnessed", f"the scores show deaths that no connection reported: {who}")
        super().close(spoiled_by)

    def _note_absences(self) -> None:
        for seat in self.alias_table.join_order:
            if seat in self._people:
                self.absences.note(self.name_of(seat), None if self.roster.is_playing(seat) else Away.NOT_ON_SERVER)
            elif self._seats[seat].kind is Kind.HUMAN:
                self.absences.note(self.name_of(seat), Away.REMOVED)

    def _cast_bots_ballots(self) -> None:
        aliases = {opaque_id: alias for alias, opaque_id in self.alias_table.opaque_ids.items()}
        for seat, entrant in self.entrants.items():
            if ballots := entrant.gateway.command_filter.ballots:
                for vote in ballots:
                    self.cast_ballot(self.name_of(seat), aliases.get(vote.target, ""), vote.human)
                ballots.clear()

    def _record_peoples_logs(self) -> None:
        seats = self.roster.seats
        for observer in self._observers.values():
            samples = [
                evolve(sample, t=self.referee.since_start(sample.t), opponent=self.name_of(seats[sample.opponent]))
                for sample in observer.samples
                if sample.opponent in seats
            ]
            observer.samples.clear()
            if in_play := [sample for sample in samples if sample.interval < sample.t <= self.plan.length]:
                self._recorder.writer.add_samples(self.name_of(observer.seat), in_play)

    def _deal_with_strangers(self) -> list[Command]:
        kicks: list[Command] = []
        for player in self.roster.strangers():
            self._turns_as_stranger[player.id] += 1
            turns, breed = self._turns_as_stranger[player.id], type_of(player.id)
            may_be_ours = breed is PlayerType.REMOTE and player.name in self.alias_table.opaque_ids
            grace = _KICKED_UNDER_AN_ALIAS_AFTER if may_be_ours else _KICKED_AFTER
            if breed is not PlayerType.PERSON and turns == grace:
                kicks.append(c.Kick(player.id))
                self.remarks.append(f"Removed {player.name!r:.40}, {breed.value} without a seat, from the server")
            if self.begun and turns >= grace and player.id not in self._intruders:
                self._intruders.add(player.id)
                if breed is PlayerType.PERSON:
                    self.remarks.append(f"{player.name!r:.40} plays without a seat, and only you can make them leave")
        return kicks
