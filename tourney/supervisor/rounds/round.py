"""One round, from the players' joining to its end in the file."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from judging.playlog import Sample
from judging.votes import Tag
from tourney.arena.journal import Journal, PenaltyOrder
from tourney.gamebots import commands as c
from tourney.gamebots.vocabulary import Command
from tourney.gamedata.physics import GAME_SECONDS_PER_SECOND
from tourney.record.facts import Away
from tourney.seeds import derive
from tourney.supervisor.entrants.factory import seat_entrants
from tourney.supervisor.entrants.intents import intent_rows
from tourney.supervisor.entrants.seats import Seat
from tourney.supervisor.gateway.aliases import draw_aliases
from tourney.supervisor.gateway.gun_filter import ASKED_FOR_GUN
from tourney.supervisor.gateway.message_filter import MessageFilter
from tourney.supervisor.rounds.absences import AbsenceLog
from tourney.supervisor.rounds.joining import Joining
from tourney.supervisor.rounds.phase import Lifecycle, Phase
from tourney.supervisor.rounds.plan import RoundPlan
from tourney.supervisor.rounds.progress import ConnectionStatus
from tourney.supervisor.rounds.recorder import Recorder
from tourney.supervisor.rounds.referee import Referee

_NOTABLE_ABSENCE = 5.0  # seconds


class Round(Lifecycle):
    """Owns a round's phase, and passes its events from the referee to the recorder. It has no socket and no clock.

    A venue plays it, by giving it the server's journals and sending the server its commands. An evening steers it
    through the members that `tourney.supervisor.people.RoundControls` lists and describes.
    """

    _message_filter = MessageFilter

    def __init__(self, plan: RoundPlan, seats: Sequence[Seat], learned: dict[str, Any], recorder: Recorder) -> None:
        """`learned` is what each bot starts from, by name. A round that finishes updates it."""
        super().__init__()
        self.plan, self._seats, self._learned, self._recorder = plan, seats, learned, recorder
        alias_seed = derive(plan.seed, "masks") if plan.alias_seed is None else plan.alias_seed
        self.alias_table = alias_table = draw_aliases(len(seats), alias_seed, plan.absent)
        self.aliases = {seats[seat].name: alias_table.by_seat[seat] for seat in sorted(alias_table.join_order)}
        self.referee = Referee(plan.number, plan.length, plan.rules, seats, alias_table)
        self.entrants = seat_entrants(
            seats,
            learned,
            alias_table,
            plan.seed,
            plan.rules,
            started=partial(self.has_reached, Phase.STARTING),
            password=plan.password,
            by_ballot=plan.by_ballot,
            watched=plan.watched,
            message_filter=self._message_filter,
            timing=self._time_for_bots,
        )
        for seat, entrant in self.entrants.items():
            entrant.may_enter = partial(self._may_join, seat)
        self.browser_port = 0
        self.notices: dict[str, str] = {}
        self._joining = self._new_joining()
        self._absences = AbsenceLog(recorder, self.referee)
        self._unsent: list[Command] = []

    # What an evening uses.

    @property
    def played(self) -> float:
        return self.referee.played

    @property
    def opaque_ids(self) -> dict[str, str]:
        return self.alias_table.opaque_ids

    def hold(self) -> None:
        self.move_to(Phase.HELD)

    def release(self) -> None:
        self.move_to(Phase.JOINING)

    def hurry(self) -> None:
        self._joining.hurry()

    def pause(self, paused: bool) -> None:
        self._unsent.append(c.Pause(pause_all=paused))

    def end_early(self) -> None:
        if self.phase is Phase.PLAYING:
            self.move_to(Phase.OVER)

    def dismiss(self, name: str) -> None:
        for seat in (seat for seat, each in enumerate(self._seats) if each.name == name):
            self._joining.left.add(seat)
            if seat in self.entrants:
                self.entrants[seat].out = True

    def cast_ballot(self, judge: str, alias: str, says_human: bool) -> None:
        target = next((name for name, own in self.aliases.items() if own == alias), None)
        if self.phase is Phase.PLAYING and target and target != judge:
            self._recorder.add(Tag(self.plan.number, self.played, judge, target, says_human))

    def note_absence(self, name: str, why: Away | None, since: float | None = None) -> None:
        self._absences.note(name, why, since)

    # What a venue uses.

    @property
    def is_report_due(self) -> bool:
        """Whether the next journal would update the display."""
        return self._recorder.is_due()

    def commands_for_the_server(self, waited: float) -> list[Command]:
        """What the control connection should send now, `waited` seconds after the server was ready."""
        if self.has_reached(Phase.STARTING):
            commands, self._unsent = self._unsent, []
            return commands
        commands = self._joining.advance(waited)
        if commands or not self._joining.complete:
            return commands
        if self.phase is Phase.HELD:
            self.move_to(Phase.READY)
        elif self.phase is Phase.JOINING:
            self._start()
            return [c.ConfigureGame(restart=True)]
        return []

    def on_journal(self, news: Journal) -> list[PenaltyOrder]:
        """Records what has happened, and gives the penalties for the arena to apply."""
        for fact in self.referee.facts(news):
            self._recorder.add(fact)
        for name, rows in self.referee.tracks(news):
            self._recorder.add_track(name, rows)
        if self.phase is Phase.STARTING and self.referee.started_at is not None:
            self.move_to(Phase.PLAYING)
        if self.phase is Phase.PLAYING and self.played >= self.referee.length:
            self.move_to(Phase.OVER)
        faulty = self.has_reached(Phase.STARTING) and any(entrant.faults for entrant in self.entrants.values())
        if faulty or self.is_report_due:
            self._collect_from_entrants()
            self.report()
        return self.referee.take_penalties()

    def add_fault(self, name: str, kind: str, detail: str) -> None:
        if self.has_reached(Phase.STARTING):
            self._recorder.add_faults(self.played, name, [(kind, detail)])

    def report(self, note: str = "") -> None:
        """Updates the display."""
        if not note and not self.has_reached(Phase.STARTING):
            note = self._why_waiting()
        connections = {each.name: self._connection(seat) for seat, each in enumerate(self._seats)}
        self._recorder.report(self.plan, self.played, connections, note)

    def close(self, spoiled_by: str | None = None) -> None:
        """Ends the round in the file, finished or not. One that never started leaves no trace."""
        finished = self.phase is Phase.OVER
        self._stop_entrants(keep_learning=finished)
        if not self.has_reached(Phase.STARTING):
            self.report(f"could not start: {spoiled_by}" if spoiled_by else "")
            return
        self._add_closing_faults()
        spoiled = spoiled_by is not None and not finished
        if spoiled:
            self.add_fault("server", "spoiled", f"{spoiled_by}. The round is set aside, and played again")
        for penalty in self.referee.close():
            self._recorder.add(penalty)
        self._collect_from_entrants()
        self._recorder.end_round(self.played, self._learned, finished=finished, spoiled=spoiled)
        self.report()

    def _new_joining(self) -> Joining:
        return Joining(self._seats, self.alias_table, self.entrants, self.referee)

    def _time_for_bots(self) -> tuple[float, float | None]:
        return self.plan.length, self.referee.started_at

    def _may_join(self, seat: int) -> bool:
        return self.has_reached(Phase.STARTING) or self._joining.may_join(seat)

    def _why_waiting(self) -> str:
        return self._joining.why_waiting()

    def _start(self) -> None:
        self._recorder.begin_round(self.plan, self.aliases)
        self.move_to(Phase.STARTING)
        detail = f"it had not spawned after {self._joining.timeout:g} s, so the round started without it"
        for seat in (self._seats[seat] for seat in self._joining.missing()):
            if not (seat.is_person and seat.program):  # in our arena, a person's character is ours to bring
                self.add_fault(seat.name, "missing", detail)
        self.report()

    def _collect_from_entrants(self) -> None:
        """What they gather before the start waits, since the file has no round to put it in."""
        for seat, entrant in self.entrants.items():
            name = self._seats[seat].name
            if self.has_reached(Phase.STARTING):
                self._recorder.add_faults(self.played, name, entrant.take_faults())
                if entrant.asked_for_gun:  # as a fault, since those are kept from the judges' eyes
                    self._recorder.add_fault_once(self.played, name, "blocked", ASKED_FOR_GUN)
            if self.has_reached(Phase.PLAYING):
                self._add_play_log(seat, entrant.take_samples())
                if self.plan.watched:
                    self._recorder.add_track("intents", self.referee.intents(intent_rows(entrant.take_intents()), seat))

    def _add_play_log(self, seat: int, samples: list[Sample]) -> None:
        self._recorder.add_samples(self._seats[seat].name, self.referee.play_log(samples))

    def _add_closing_faults(self) -> None:
        for name, idle in self._absences.idle_times().items():
            if (seconds := idle / GAME_SECONDS_PER_SECOND) >= _NOTABLE_ABSENCE:
                self.add_fault(name, "away", f"nobody controlled their body for {seconds:.0f} s")

    def _stop_entrants(self, keep_learning: bool) -> None:
        try:
            for seat, entrant in self.entrants.items() if keep_learning else ():
                name = self._seats[seat].name
                self._learned[name] = entrant.learned(self._learned.get(name))
        finally:
            for entrant in self.entrants.values():
                entrant.release()
        for entrant in self.entrants.values():
            entrant.close()

    def _connection(self, seat: int) -> ConnectionStatus:
        if seat in self._joining.left:
            return ConnectionStatus.LEFT
        if seat in self.entrants and self.entrants[seat].down:
            return ConnectionStatus.FAILED
        if seat in self.referee.spawned:
            return ConnectionStatus.PLAYING
        return ConnectionStatus.MISSING if self.has_reached(Phase.STARTING) else ConnectionStatus.CONNECTING
