"""One round, whichever clock drives it: who joins when, the start, the record and the end."""

from collections.abc import Sequence
from time import monotonic
from typing import Any

from attrs import frozen

from judging.votes import Rules
from tourney.agent.physics import GAME_SECONDS_PER_SECOND
from tourney.arena.journal import Journal, Sentence
from tourney.arena.maps.file import map_text
from tourney.arena.maps.model import Map
from tourney.gamebots import commands as c
from tourney.gamebots.vocabulary import Command
from tourney.record.facts import Fault
from tourney.seeds import derive
from tourney.supervisor.entrant import seat_entrants
from tourney.supervisor.masks import draw_masks
from tourney.supervisor.progress import Connection, Progress
from tourney.supervisor.referee import Referee
from tourney.supervisor.scoreboard import Scoreboard
from tourney.supervisor.seats import Seat

JOIN_TIMEOUT = 30.0
_TOLERABLY_LATE = 0.02
_WORTH_MENTIONING = 3.0  # seconds of waiting


@frozen
class RoundPlan:
    number: int
    level: Map
    seed: int
    length: float  # game seconds
    rules: Rules
    password: str | None = None
    shuffle_weapons: int | None = None

    def game_options(self) -> dict[str, Any]:
        """The arena's GameOptions, as plain data that can go to a child process."""
        options = {"seed": derive(self.seed, "arena"), "judging": self.rules.judging, "recording": True}
        return {**options, "password": self.password, "shuffle_weapons": self.shuffle_weapons}


class Round:
    def __init__(self, plan: RoundPlan, seats: Sequence[Seat], learned: dict[str, Any], board: Scoreboard) -> None:
        self.plan = plan
        self._seats, self._learned, self._board = seats, learned, board
        self.masks = draw_masks(len(seats), derive(plan.seed, "masks"))
        self.referee = Referee(plan.number, plan.length, plan.rules, seats, self.masks)
        self.entrants = seat_entrants(seats, learned, self.masks, plan.seed, plan.rules, plan.password)
        self._natives_due = [index for index in self.masks.join_order if index not in self.entrants]
        self._names = {alias: seat.name for alias, seat in zip(self.masks.aliases, seats, strict=True)}
        self._started_by_the_wall = self._waited = 0.0

    def commands_for_the_server(self, waited: float) -> list[Command]:
        """What the control connection should say now, `waited` seconds after the server was ready."""
        if self.masks.round_started:
            return []
        self._waited, commands = waited, list[Command]()
        while self._natives_due and self.may_join(self._natives_due[0]):
            index = self._natives_due.pop(0)
            commands.append(c.AddBot(self.masks.aliases[index], self._seats[index].grant.skill))
        if not commands and (waited >= JOIN_TIMEOUT or not self._awaited()):
            self._start()
            commands.append(c.ConfigureGame(restart=True))
        return commands

    def may_join(self, seat: int) -> bool:
        """Seats join in their drawn order, so that the server's own order of players says nothing of their kinds."""
        failed = sum(entrant.out and index not in self.referee.spawned for index, entrant in self.entrants.items())
        return self.masks.join_order.index(seat) <= self.referee.entered + failed or self._waited >= JOIN_TIMEOUT / 2

    def _awaited(self) -> list[str]:
        states = self._connections()
        return [name for name, state in states.items() if state in (Connection.CONNECTING, Connection.MISSING)]

    def _start(self) -> None:
        plan, aliases = self.plan, {name: alias for alias, name in self._names.items()}
        text = map_text(plan.level)
        self._board.writer.begin_round(
            plan.number, map_name=plan.level.name, map_text=text, seed=plan.seed, aliases=aliases
        )
        self.masks.round_started = True
        self._started_by_the_wall = monotonic()
        for name in self._awaited():
            detail = f"it had not spawned after {JOIN_TIMEOUT:g} s, so the round started without it"
            self._board.add(Fault(0.0, name, "missing", detail))
        self.report()

    def hear(self, news: Journal) -> list[Sentence]:
        """Records what has happened, and gives the sentences for the arena to carry out."""
        for fact in self.referee.hear(news):
            self._board.add(fact)
        for name, rows in self.referee.tracks(news):
            self._board.writer.add_track(name, rows)
        if self._board.is_due():
            self._collect_from_entrants()
            self.report()
        sentences, self.referee.sentences = self.referee.sentences, []
        return sentences

    def _collect_from_entrants(self) -> None:
        referee = self.referee
        for index, entrant in self.entrants.items():
            name, samples = self._seats[index].name, entrant.gateway.blinder.samples
            while self.masks.round_started and entrant.faults:
                self._board.add(Fault(referee.played, name, *entrant.faults.pop(0)))
            if samples and referee.started_at is not None:
                for sample in samples:
                    sample.t, sample.opponent = referee.since_start(sample.t), self._names[sample.opponent]
                self._board.writer.add_samples(name, [sample for sample in samples if sample.t <= self.plan.length])
                samples.clear()

    def close(self) -> None:
        """Ends the round in the file, finished or not. One that never started leaves no trace."""
        if not self.masks.round_started:
            return
        finished = self.referee.over
        for penalty in self.referee.close():
            self._board.add(penalty)
        for index, entrant in self.entrants.items():
            name = self._seats[index].name
            if finished:
                self._learned[name] = entrant.learned(self._learned.get(name))
            if blocked := entrant.gateway.censor.blocked:
                entrant.faults.append(("blocked", f"the gateway dropped or cut down its {', '.join(blocked)}"))
            if entrant.late_batches > _TOLERABLY_LATE * entrant.batches:
                detail = f"{entrant.late_batches} of its {entrant.batches} batches were out of date when it read them"
                entrant.faults.append(("lagging", f"{detail}, which handicaps it: lower --speed"))
        self._collect_from_entrants()
        learned = {name: state for name, state in self._learned.items() if finished and state is not None}
        self._board.writer.end_round(played=self.referee.played, finished=finished, learned=learned)
        self._board.finished += finished
        self._board.cut_short = not finished
        self.report()

    def _connections(self) -> dict[str, Connection]:
        absent = Connection.MISSING if self.masks.round_started else Connection.CONNECTING
        states = {}
        for index, seat in enumerate(self._seats):
            failed = index in self.entrants and self.entrants[index].out
            present = Connection.PLAYING if index in self.referee.spawned else absent
            states[seat.name] = Connection.FAILED if failed else present
        return states

    def report(self, note: str = "") -> None:
        plan, board, elapsed = self.plan, self._board, self.referee.played / GAME_SECONDS_PER_SECOND
        speed = elapsed / max(monotonic() - self._started_by_the_wall, 1e-3)
        length = plan.length / GAME_SECONDS_PER_SECOND
        connections = self._connections()
        if not note and not self.masks.round_started and self._waited >= _WORTH_MENTIONING:
            note = f"waiting for {', '.join(self._awaited())}"
        board.report(
            Progress(
                plan.number,
                board.rounds,
                plan.level.name,
                elapsed,
                length,
                speed,
                board.results(),
                connections,
                note=note,
            )
        )
