"""One round, whichever clock drives it: who joins when, the start, the record and the end."""

from collections.abc import Sequence
from functools import partial
from time import monotonic
from typing import Any

from judging.votes import Kind, Tag
from tourney.arena.journal import Journal, PenaltyOrder
from tourney.gamebots import commands as c
from tourney.gamebots.vocabulary import Command
from tourney.gamedata.physics import GAME_SECONDS_PER_SECOND
from tourney.record.facts import Fault
from tourney.seeds import derive
from tourney.supervisor.entrants.factory import seat_entrants
from tourney.supervisor.entrants.seats import Seat
from tourney.supervisor.gateway.aliases import draw_aliases
from tourney.supervisor.rounds.absences import AbsenceLog
from tourney.supervisor.rounds.plan import RoundPlan
from tourney.supervisor.rounds.progress import ConnectionStatus, Progress
from tourney.supervisor.rounds.recorder import Recorder
from tourney.supervisor.rounds.referee import Referee

__all__ = ["JOIN_TIMEOUT", "Round", "RoundPlan"]

JOIN_TIMEOUT = 30.0  # from when the bots have started
_IN_A_HURRY = 3.0
_WORTH_MENTIONING = 3.0  # seconds of waiting


class Round:
    def __init__(self, plan: RoundPlan, seats: Sequence[Seat], learned: dict[str, Any], recorder: Recorder) -> None:
        self.plan = plan
        self._seats, self._learned, self._recorder = seats, learned, recorder
        alias_seed = derive(plan.seed, "masks") if plan.alias_seed is None else plan.alias_seed
        self.alias_table = draw_aliases(len(seats), alias_seed, plan.absent)
        self.referee = Referee(plan.number, plan.length, plan.rules, seats, self.alias_table)
        self.absences = AbsenceLog(recorder, self.referee)
        self.entrants = seat_entrants(
            seats, learned, self.alias_table, plan.seed, plan.rules, plan.password, plan.by_ballot,
            length=plan.length, began=lambda: self.referee.started_at,
        )  # fmt: skip
        self.map_name = plan.map_name
        self.aliases = {
            seats[index].name: self.alias_table.by_seat[index] for index in sorted(self.alias_table.join_order)
        }
        self.people_port = 0  # of the arena, once it is up
        self.notices: dict[str, str] = {}  # by name: what a person has to do now, for their page
        self.held = False  # while it is, the round does not start
        self.impatient = False  # the round waits for nobody who is slow to come
        self.could_start = self.finished = False
        self._natives_due = [index for index in self.alias_table.join_order if seats[index].kind is Kind.NATIVE]
        self._names = {alias: name for name, alias in self.aliases.items()}
        self._started_by_the_wall = self._waited = self._waited_for_bots = 0.0
        self._absent = set(plan.absent)
        self._orders: list[Command] = []
        self._ended_early = False
        for index, entrant in self.entrants.items():
            entrant.may_enter = partial(self.may_join, index)

    @property
    def bots_ready(self) -> bool:
        """Until every bot has started or failed nobody joins, since a JVM's few seconds would mark it out."""
        return not any(entrant.starting for entrant in self.entrants.values())

    @property
    def begun(self) -> bool:
        return self.referee.started_at is not None

    @property
    def over(self) -> bool:
        return self.referee.over or self._ended_early

    def end_early(self) -> None:
        """A round that has begun counts as finished, with what was played of it."""
        self._ended_early = self.begun

    def pause(self, paused: bool) -> None:
        self._orders.append(c.Pause(pause_all=paused))

    def dismiss(self, name: str) -> None:
        """Takes a person out of the game, with no blame."""
        for index in (index for index, seat in enumerate(self._seats) if seat.name == name):
            self._absent.add(index)
            if index in self.entrants:
                self.entrants[index].out = True

    def cast_ballot(self, judge: str, alias: str, says_human: bool) -> None:
        """A verdict that is handed in, not fired."""
        if self.begun and not self.over and self._names.get(alias, judge) != judge:
            self._recorder.add(Tag(self.plan.number, self.referee.played, judge, self._names[alias], says_human))

    def add_fault(self, name: str, kind: str, detail: str) -> None:
        if self.alias_table.round_started:
            self._recorder.add(Fault(self.referee.played, name, kind, detail))

    def commands_for_the_server(self, waited: float) -> list[Command]:
        """What the control connection should say now, `waited` seconds after the server was ready."""
        if self.alias_table.round_started:
            orders, self._orders = self._orders, []
            return orders
        if not self.bots_ready:
            self._waited_for_bots = waited
        self._waited, commands = waited - self._waited_for_bots, list[Command]()
        while self._natives_due and self.may_join(self._natives_due[0]):
            index = self._natives_due.pop(0)
            commands.append(c.AddBot(self.alias_table.by_seat[index], self._seats[index].grant.skill))
        settled = all(entrant.settled for entrant in self.entrants.values())
        self.could_start = not commands and (self._waited >= self._patience or (settled and not self._awaited()))
        if self.could_start and not self.held:
            self._start()
            commands.append(c.ConfigureGame(restart=True))
        return commands

    def may_join(self, seat: int) -> bool:
        """Seats join in their drawn order, so that the server's own order of players says nothing of their kinds."""
        failed = sum(entrant.out and index not in self.referee.spawned for index, entrant in self.entrants.items())
        in_turn = self.alias_table.join_order.index(seat) <= self.referee.entered + failed
        return self.bots_ready and (in_turn or self._waited >= self._patience / 2 or self.alias_table.round_started)

    @property
    def _patience(self) -> float:
        return _IN_A_HURRY if self.impatient else JOIN_TIMEOUT

    def _awaited(self) -> list[str]:
        settled = self.referee.spawned | self._absent | {index for index, each in self.entrants.items() if each.out}
        return [seat.name for index, seat in enumerate(self._seats) if index not in settled]

    def _start(self) -> None:
        plan = self.plan
        self._recorder.writer.begin_round(
            plan.number, map_name=self.map_name, map_text=plan.map_text, seed=plan.seed, aliases=self.aliases
        )
        self._recorder.begin_round()
        self.alias_table.round_started = True
        self._started_by_the_wall = monotonic()
        bodies = {seat.name for seat in self._seats if seat.is_person and seat.program}  # which are ours to bring
        for name in (name for name in self._awaited() if name not in bodies):
            detail = f"it had not spawned after {self._patience:g} s, so the round started without it"
            self._recorder.add(Fault(0.0, name, "missing", detail))
        self.report()

    def hear(self, news: Journal) -> list[PenaltyOrder]:
        """Records what has happened, and gives the sentences for the arena to carry out."""
        for fact in self.referee.hear(news):
            self._recorder.add(fact)
        for name, rows in self.referee.tracks(news):
            self._recorder.writer.add_track(name, rows)
        faulty = False
        for entrant in self.entrants.values():
            entrant.hurried |= self.impatient or self.alias_table.round_started
            faulty |= bool(entrant.faults) and self.alias_table.round_started
        if faulty or self._recorder.is_due():
            self._collect_from_entrants()
            self.report()
        sentences, self.referee.sentences = self.referee.sentences, []
        return sentences

    def _collect_from_entrants(self) -> None:
        referee = self.referee
        for index, entrant in self.entrants.items():
            name, samples = self._seats[index].name, entrant.gateway.message_filter.samples
            while self.alias_table.round_started and entrant.faults:
                self._recorder.add(Fault(referee.played, name, *entrant.faults.pop(0)))
            if samples and referee.started_at is not None:
                for sample in samples:
                    sample.t, sample.opponent = referee.since_start(sample.t), self._names[sample.opponent]
                self._recorder.writer.add_samples(name, [sample for sample in samples if sample.t <= self.plan.length])
                samples.clear()

    def close(self, spoiled_by: str | None = None) -> None:
        """Ends the round in the file, finished or not. One that never started leaves no trace."""
        finished = self.over
        self._disconnect_entrants(keep_learning=finished)
        if not self.alias_table.round_started:
            self.report(f"could not start: {spoiled_by}" if spoiled_by else "")
            return
        spoiled = spoiled_by is not None and not finished
        if spoiled:
            self.add_fault("server", "spoiled", f"{spoiled_by}. The round is set aside, and played again")
        for penalty in self.referee.close():
            self._recorder.add(penalty)
        self._collect_from_entrants()
        learned = {name: state for name, state in self._learned.items() if finished and state is not None}
        self._recorder.writer.end_round(played=self.referee.played, finished=finished, learned=learned, spoiled=spoiled)
        self.finished = finished
        self._recorder.finished += finished
        self._recorder.cut_short = not (finished or spoiled)
        if spoiled:
            self._recorder.set_round_aside()
        self.report()

    def _disconnect_entrants(self, keep_learning: bool) -> None:
        try:
            for index, entrant in self.entrants.items() if keep_learning else ():
                name = self._seats[index].name
                self._learned[name] = entrant.learned(self._learned.get(name))
        finally:
            for entrant in self.entrants.values():
                entrant.release()
        for entrant in self.entrants.values():
            entrant.close()

    def _connection(self, seat: int) -> ConnectionStatus:
        if seat in self._absent:
            return ConnectionStatus.LEFT
        if seat in self.entrants and self.entrants[seat].down:
            return ConnectionStatus.FAILED
        if seat in self.referee.spawned:
            return ConnectionStatus.PLAYING
        return ConnectionStatus.MISSING if self.alias_table.round_started else ConnectionStatus.CONNECTING

    def _connections(self) -> dict[str, ConnectionStatus]:
        return {seat.name: self._connection(index) for index, seat in enumerate(self._seats)}

    def _why_we_wait(self) -> str:
        starting = [self._seats[index] for index, entrant in sorted(self.entrants.items()) if entrant.starting]
        if invited := [f"{seat.name} on {seat.invitation}" for seat in starting if seat.invitation]:
            return f"waiting for you to start {', '.join(invited)}"
        names = [seat.name for seat in starting] or self._awaited()
        long_enough = self._waited + self._waited_for_bots >= _WORTH_MENTIONING
        return f"waiting for {', '.join(names)}" if names and long_enough else ""

    def report(self, note: str = "") -> None:
        plan, recorder, elapsed = self.plan, self._recorder, self.referee.played / GAME_SECONDS_PER_SECOND
        speed = elapsed / max(monotonic() - self._started_by_the_wall, 1e-3)
        length = plan.length / GAME_SECONDS_PER_SECOND
        connections = self._connections()
        if not note and not self.alias_table.round_started:
            note = self._why_we_wait()
        recorder.report(
            Progress(
                plan.number,
                recorder.rounds,
                self.map_name,
                elapsed,
                length,
                speed,
                recorder.results(),
                connections,
                note=note,
            )
        )
