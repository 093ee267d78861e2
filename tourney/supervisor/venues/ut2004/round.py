"""What a round on a UT2004 server adds, without I/O: people who join by hand, strangers, and the bots' ballots."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from attrs import evolve

from tourney.gamebots import commands as c
from tourney.gamebots.vocabulary import Command
from tourney.record.facts import Away
from tourney.supervisor.entrants.seats import Seat
from tourney.supervisor.rounds.joining import Joining
from tourney.supervisor.rounds.phase import Phase
from tourney.supervisor.rounds.plan import RoundPlan
from tourney.supervisor.rounds.recorder import Recorder
from tourney.supervisor.rounds.round import Round
from tourney.supervisor.venues.ut2004.joining import Ut2004Joining
from tourney.supervisor.venues.ut2004.journal.builder import JournalBuilder
from tourney.supervisor.venues.ut2004.message_filter import Ut2004MessageFilter
from tourney.supervisor.venues.ut2004.observers import Observer
from tourney.supervisor.venues.ut2004.roster import PlayerType, Roster, type_of
from tourney.supervisor.venues.ut2004.timeouts import Timeouts

# Turns for which a bot may be listed without a seat. One of ours is, until its own connection has been read.
_KICKED_AFTER, _KICKED_UNDER_AN_ALIAS_AFTER = 5, 100


class Ut2004Round(Round):
    """A round whose journal is built from the connections' streams, and whose server strangers can join."""

    _message_filter = Ut2004MessageFilter

    def __init__(
        self, plan: RoundPlan, seats: Sequence[Seat], learned: dict[str, Any], recorder: Recorder, timeouts: Timeouts
    ) -> None:
        self._timeouts = timeouts
        super().__init__(plan, seats, learned, recorder)
        self.alias_table.learns_by_name = False
        self.roster = Roster([seat.kind for seat in seats], self.alias_table)
        self.journal_builder = JournalBuilder(self.roster)
        self.remarks: list[str] = []  # for the organiser, until the venue takes them
        self._people = {seat for seat in self.alias_table.join_order if seats[seat].is_person}
        self._observers: dict[str, Observer] = {}  # by id
        self._turns_as_stranger: Counter[str] = Counter()
        self._strangers_in_play: set[str] = set()  # the strangers who were there during play
        self._unobserved: list[tuple[str, str]] = []  # name and detail, until there is a round to record them in

    def name_of(self, seat: int) -> str:
        return self._seats[seat].name

    def dismiss(self, name: str) -> None:
        """The server cannot throw a person out, so they become a stranger."""
        super().dismiss(name)
        for seat in [seat for seat in self._people if self.name_of(seat) == name]:
            self._people.remove(seat)
            self.roster.dismiss(seat)
            self.notices.pop(name, None)

    def commands_for_the_server(self, waited: float) -> list[Command]:
        commands = super().commands_for_the_server(waited)
        self.journal_builder.awaits_restart = self.has_reached(Phase.STARTING)
        return self._deal_with_strangers() + commands

    def invite_people(self, game_address: str) -> list[Observer]:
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

    def update(self) -> None:
        """Records what the connections have brought since the last call."""
        self.on_journal(self.journal_builder.take())
        if self.has_reached(Phase.PLAYING):
            while self._unobserved:
                name, detail = self._unobserved.pop(0)
                self.add_fault(name, "unobserved", detail)
            self._note_absences()
            self._cast_bots_ballots()
            self._record_peoples_logs()

    def close(self, spoiled_by: str | None = None) -> None:
        self.notices.clear()
        super().close(spoiled_by)

    def _new_joining(self) -> Joining:
        return Ut2004Joining(self._seats, self.alias_table, self.entrants, self.referee, self._timeouts)

    def _why_waiting(self) -> str:
        if self.notices and self._joining.bots_ready:
            return f"waiting for {', '.join(sorted(self.notices))} to join the game"
        return super()._why_waiting()

    def _add_closing_faults(self) -> None:
        """Absences are no fault here, since the character of someone who is away is not in the game."""
        if self._strangers_in_play:
            deaths = f"{self.journal_builder.with_strangers} deaths that they had a part in are left out"
            self.add_fault("server", "strangers", f"{len(self._strangers_in_play)} without a seat played, and {deaths}")
        if missed := self.journal_builder.unreported_deaths():
            who = ", ".join(f"{count} of {self.name_of(seat)}" for seat, count in sorted(missed.items()))
            self.add_fault("server", "unwitnessed", f"the scores show deaths that no connection reported: {who}")

    def _note_absences(self) -> None:
        for seat in self.alias_table.join_order:
            if seat in self._people:
                self.note_absence(self.name_of(seat), None if self.roster.is_playing(seat) else Away.NOT_ON_SERVER)
            elif self._seats[seat].is_person:
                self.note_absence(self.name_of(seat), Away.REMOVED)

    def _cast_bots_ballots(self) -> None:
        aliases = self.alias_table.alias_by_opaque
        for seat, entrant in self.entrants.items():
            for vote in entrant.take_ballots():
                self.cast_ballot(self.name_of(seat), aliases.get(vote.target, ""), vote.human)

    def _record_peoples_logs(self) -> None:
        seats = self.roster.seats
        for observer in self._observers.values():
            samples = [
                evolve(sample, t=self.referee.since_start(sample.t), opponent=self.name_of(seats[sample.opponent]))
                for sample in observer.samples
                if sample.opponent in seats
            ]
            observer.samples.clear()
            in_play = [sample for sample in samples if sample.interval < sample.t <= self.plan.length]
            self._recorder.add_samples(self.name_of(observer.seat), in_play)

    def _deal_with_strangers(self) -> list[Command]:
        kicks: list[Command] = []
        for player in self.roster.strangers():
            self._turns_as_stranger[player.id] += 1
            turns, player_type = self._turns_as_stranger[player.id], type_of(player.id)
            may_be_ours = player_type is PlayerType.REMOTE and player.name in self.alias_table.opaque_ids
            grace = _KICKED_UNDER_AN_ALIAS_AFTER if may_be_ours else _KICKED_AFTER
            if player_type is not PlayerType.PERSON and turns == grace:
                kicks.append(c.Kick(player.id))
                self.remarks.append(f"Removed {player.name!r:.40}, {player_type.value} without a seat, from the server")
            if self.has_reached(Phase.PLAYING) and turns >= grace and player.id not in self._strangers_in_play:
                self._strangers_in_play.add(player.id)
                if player_type is PlayerType.PERSON:
                    self.remarks.append(f"{player.name!r:.40} plays without a seat, and only you can make them leave")
        return kicks
