"""What a round on the BotPrize mod adds, without I/O: it lasts as long as a match, and its votes come from a log."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import Any

from attrs import evolve

from judging.playlog import Sample
from judging.votes import Kind, Tag
from tourney.arena import journal
from tourney.gamebots.vocabulary import Command
from tourney.record.vote_logs.join_names import ALIAS_REPEATED
from tourney.record.vote_logs.live_log import LoggedTag, without
from tourney.supervisor.entrants.external.program import SocketProgram
from tourney.supervisor.entrants.seats import Seat
from tourney.supervisor.rounds.phase import Phase
from tourney.supervisor.rounds.plan import RoundPlan
from tourney.supervisor.rounds.progress import ConnectionStatus
from tourney.supervisor.rounds.recorder import Recorder
from tourney.supervisor.rounds.round import Round
from tourney.supervisor.venues.ut2004.botprize_mod.held_play import HeldPlay
from tourney.supervisor.venues.ut2004.botprize_mod.joining import ModJoining
from tourney.supervisor.venues.ut2004.botprize_mod.roster import ModRoster
from tourney.supervisor.venues.ut2004.botprize_mod.seating import Seating
from tourney.supervisor.venues.ut2004.journal.builder import JournalBuilder
from tourney.supervisor.venues.ut2004.message_filter import Ut2004MessageFilter
from tourney.supervisor.venues.ut2004.timeouts import Timeouts


class ModRound(Round):
    """A round that starts when our bots are ready, in a match that is already on, and ends when told that it has.

    A player's entry in `aliases` becomes the mod's alias once it is known who has that.
    """

    _message_filter = Ut2004MessageFilter
    _joining: ModJoining

    def __init__(
        self, plan: RoundPlan, seats: list[Seat], learned: dict[str, Any], recorder: Recorder, timeouts: Timeouts
    ) -> None:
        self._timeouts = timeouts
        super().__init__(plan, seats, learned, recorder)
        self.referee.length = math.inf  # a tie goes to overtime
        table = self.alias_table
        self.roster = ModRoster([seat.kind for seat in seats], table, plan.alias_seed or plan.seed)
        self.journal_builder, self.held = JournalBuilder(self.roster), HeldPlay(self.roster.players)
        people = {seat for seat in table.join_order if seats[seat].is_person}
        self._seating = Seating(self.roster, seats, people, lambda seat: recorder.add_player(seat.for_the_record()))
        table.learns_by_name = False
        table.join_names = {table.by_seat[seat]: self._seating.join_names[seats[seat].name] for seat in self.entrants}
        self.match_length = plan.length  # from when its map loads, which the venue learns before any bot starts
        self.remarks: list[str] = []  # for the organiser, until the venue takes them
        self._taken = Counter[LoggedTag]()
        self._judges: set[str] = set()  # who have tags
        self._renamed: set[int] = set()  # the seats that have the mod's alias
        self._unknown = self._strangers_told = 0

    def dismiss(self, name: str) -> None:
        """The server cannot throw a person out, so their later tags are ignored."""
        super().dismiss(name)
        self._seating.people -= self._joining.left
        self.notices.pop(name, None)

    def commands_for_the_server(self, waited: float) -> list[Command]:
        """None, since the mod would ignore them. This only moves the round on."""
        super().commands_for_the_server(waited)
        if self.phase is Phase.STARTING and self.journal_builder.started_at is None:
            self.journal_builder.start()
        if self.phase is Phase.PLAYING:
            self._joining.admit(waited, len(self.roster.people_in_play()), self.played / self.plan.length)
        return []

    def is_promised_updates(self, seat: int) -> bool:
        """A Python bot is, by our API. Any other program gets just what the mod sends."""
        return not isinstance(self._seats[seat].external, SocketProgram)

    def invite_people(self, game_address: str) -> None:
        """While anyone is missing, tells all who are not known to be there how to join."""
        here, people = self.roster.people_in_play(), self._seating.people
        missing = people - {player.seat for player in here} if len(here) < len(people) else set()
        self.notices.clear()
        for name in (self._seats[seat].name for seat in missing):
            line = f"open {game_address}?Name={self._seating.join_names[name]}"
            self.notices[name] = f"If you are not in the game yet, open UT2004's console and type:\n{line}"

    def add_tags(self, tags: Sequence[LoggedTag], log_name: str) -> None:
        """`tags` are all that the log has so far. Those of players whom we have not seen are another match's."""
        for logged in without(tags, self._taken) if self.has_reached(Phase.PLAYING) else ():
            if not all(self.roster.under_alias(each.alias, each.kind) for each in (logged.target, logged.judge)):
                continue
            self._taken[logged] += 1
            players = map(self._seating.identify, (logged.target, logged.judge), logged.skills)
            target, judge = (player.seat if player else None for player in players)
            self._record_seats()
            if target is not None and judge is not None and target != judge and not self._is_dismissed(target, judge):
                says_human, name = logged.correct == (logged.target.kind is Kind.HUMAN), self._seats[judge].name
                if name not in self._judges:
                    self._judges.add(name)
                    self._recorder.add_merged_judge(name, log_name)
                self._recorder.add(Tag(self.plan.number, self.played, name, self._seats[target].name, says_human))
        if self.has_reached(Phase.PLAYING):
            self._seating.seat_natives_who_left()

    def update(self) -> None:
        """Records what the connections have brought since the last call, as far as it is known who is who."""
        chunk = self.journal_builder.take()
        self.held.add_journal(chunk)
        restarts = [entry for entry in chunk.entries if isinstance(entry, journal.Restarted)]
        self.on_journal(journal.Journal(chunk.time, [*restarts]))
        if self.has_reached(Phase.PLAYING):
            self._record_held_play(chunk.time)
        for name in self._seating.strangers[self._strangers_told :]:
            self._strangers_told += 1
            self.remarks.append(
                f"{name!r:.40} plays without a seat. A judge must join as their page says, or loses votes"
            )

    def close(self, spoiled_by: str | None = None) -> None:
        self.notices.clear()
        if self.has_reached(Phase.PLAYING):
            self._collect_from_entrants()
            self._unknown = self._seating.settle_the_rest()
            self._record_held_play((self.referee.started_at or 0.0) + self.played)
        super().close(spoiled_by)

    def _is_dismissed(self, *seats: int) -> bool:
        return any(self._seats[seat].is_person and seat not in self._seating.people for seat in seats)

    def _new_joining(self) -> ModJoining:
        return ModJoining(self._seats, self.alias_table, self.entrants, self.referee, self._timeouts.longest_join_pause)

    def _time_for_bots(self) -> tuple[float, float | None]:
        return self.match_length, 0.0

    def _may_join(self, seat: int) -> bool:
        return self._joining.may_join(seat)

    def _add_play_log(self, seat: int, samples: list[Sample]) -> None:
        table = self.alias_table
        ids = [table.real_by_opaque[table.opaque_ids[sample.opponent]] for sample in samples]
        if samples:
            by_id = [evolve(sample, opponent=player_id) for sample, player_id in zip(samples, ids, strict=True)]
            self.held.add_samples(self.roster.ids[seat], by_id)

    def _record_seats(self) -> None:
        for player in self.roster.players.values():
            if player.seat is not None:
                self.referee.seat(player.slot, player.seat)
                if player.alias and player.seat not in self._renamed:
                    self._renamed.add(player.seat)
                    self._set_alias(self._seats[player.seat].name, player.alias)

    def _set_alias(self, name: str, alias: str) -> None:
        """No two may have the same, though on the server they can."""
        while holder := next((other for other, own in self.aliases.items() if own == alias and other != name), None):
            if any(self._seats[seat].name == holder for seat in self._renamed):
                alias += ALIAS_REPEATED
            else:
                self.aliases[holder] += ALIAS_REPEATED
        self.aliases[name] = alias
        self._recorder.set_aliases(self.aliases)

    def _record_held_play(self, now: float) -> None:
        self._record_seats()
        for chunk in self.held.take_journals(now):
            self.on_journal(chunk)
        for observer, opponent, sample in self.held.take_samples():
            sample = evolve(sample, t=self.referee.since_start(sample.t), opponent=self._seats[opponent].name)
            self._recorder.add_samples(self._seats[observer].name, [sample] if sample.t > sample.interval else [])

    def _add_closing_faults(self) -> None:
        strangers = len(self._seating.strangers)
        if strangers or self._unknown:
            who = [f"{strangers} without a seat"] * bool(strangers)
            who += [f"{self._unknown} whom the vote log did not name"] * bool(self._unknown)
            deaths = f"{self.held.deaths_left_out} deaths that they had a part in are left out"
            self.add_fault("server", "strangers", f"{' and '.join(who)} played, and {deaths}")
        for seat in self._seating.unseen_people() if self.phase is Phase.OVER and not self._unknown else ():
            self.add_fault(self._seats[seat].name, "missing", "they did not join the match under their name")

    def _connection(self, seat: int) -> ConnectionStatus:
        if seat in self.entrants and self.entrants[seat].down:
            return ConnectionStatus.FAILED
        if seat in self._seating.people:
            return ConnectionStatus.CONNECTING if self._seats[seat].name in self.notices else ConnectionStatus.PLAYING
        if any(player.seat == seat and player.id in self.roster.listed for player in self.roster.players.values()):
            return ConnectionStatus.PLAYING
        return ConnectionStatus.CONNECTING if seat in self.entrants else ConnectionStatus.LEFT
