"""One round, whichever clock drives it: who joins when, the start, the record and the end."""

from collections.abc import Sequence
from time import monotonic
from typing import Any

from attrs import frozen

from judging.votes import Kind, Rules, Tag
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
    level: Map | str  # on an outside server a name, or nothing for the map that it has loaded
    seed: int
    length: float  # game seconds
    rules: Rules
    password: str | None = None
    shuffle_weapons: int | None = None
    masks_seed: int | None = None  # None derives it from the seed
    absent: frozenset[int] = frozenset()  # the seats of people who have left

    @property
    def map_name(self) -> str:
        return self.level if isinstance(self.level, str) else self.level.name

    @property
    def map_text(self) -> str:
        return "" if isinstance(self.level, str) else map_text(self.level)

    @property
    def by_ballot(self) -> bool:
        return isinstance(self.level, str) and self.rules.judging

    def game_options(self) -> dict[str, Any]:
        """The arena's GameOptions, as plain data that can go to a child process."""
        options = {"seed": derive(self.seed, "arena"), "judging": self.rules.judging, "recording": True}
        return {**options, "password": self.password, "shuffle_weapons": self.shuffle_weapons}


class Round:
    def __init__(self, plan: RoundPlan, seats: Sequence[Seat], learned: dict[str, Any], board: Scoreboard) -> None:
        self.plan = plan
        self._seats, self._learned, self._board = seats, learned, board
        masks_seed = derive(plan.seed, "masks") if plan.masks_seed is None else plan.masks_seed
        self.masks = draw_masks(len(seats), masks_seed, plan.absent)
        self.referee = Referee(plan.number, plan.length, plan.rules, seats, self.masks)
        self.entrants = seat_entrants(seats, learned, self.masks, plan.seed, plan.rules, plan.password, plan.by_ballot)
        self.map_name = plan.map_name
        self.aliases = {seats[index].name: self.masks.aliases[index] for index in sorted(self.masks.join_order)}
        self.people_port = 0  # of the arena, once it is up
        self.notices: dict[str, str] = {}  # by name: what a person has to do now, for their page
        self.held = False  # while it is, the round does not start
        self.could_start = self.finished = False
        self._natives_due = [index for index in self.masks.join_order if seats[index].kind is Kind.NATIVE]
        self._names = {alias: name for name, alias in self.aliases.items()}
        self._started_by_the_wall = self._waited = 0.0
        self._orders: list[Command] = []
        self._ended_early = False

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

    def cast_ballot(self, judge: str, alias: str, says_human: bool) -> None:
        """A verdict that is handed in, not fired."""
        if self.begun and not self.over and self._names.get(alias, judge) != judge:
            self._board.add(Tag(self.plan.number, self.referee.played, judge, self._names[alias], says_human))

    def add_fault(self, name: str, kind: str, detail: str) -> None:
        if self.masks.round_started:
            self._board.add(Fault(self.referee.played, name, kind, detail))

    def commands_for_the_server(self, waited: float) -> list[Command]:
        """What the control connection should say now, `waited` seconds after the server was ready."""
        if self.masks.round_started:
            orders, self._orders = self._orders, []
            return orders
        self._waited, commands = waited, list[Command]()
        while self._natives_due and self.may_join(self._natives_due[0]):
            index = self._natives_due.pop(0)
            commands.append(c.AddBot(self.masks.aliases[index], self._seats[index].grant.skill))
        self.could_start = not commands and (waited >= JOIN_TIMEOUT or not self._awaited())
        if self.could_start and not self.held:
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
        plan = self.plan
        self._board.writer.begin_round(
            plan.number, map_name=self.map_name, map_text=plan.map_text, seed=plan.seed, aliases=self.aliases
        )
        self._board.begin_round()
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

    def close(self, spoiled_by: str | None = None) -> None:
        """Ends the round in the file, finished or not. One that never started leaves no trace."""
        if not self.masks.round_started:
            self.report(f"could not start: {spoiled_by}" if spoiled_by else "")
            return
        finished = self.over
        spoiled = spoiled_by is not None and not finished
        if spoiled:
            self.add_fault("server", "spoiled", f"{spoiled_by}. The round is set aside, and played again")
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
        self._board.writer.end_round(played=self.referee.played, finished=finished, learned=learned, spoiled=spoiled)
        self.finished = finished
        self._board.finished += finished
        self._board.cut_short = not (finished or spoiled)
        if spoiled:
            self._board.set_round_aside()
        self.report()

    def _connections(self) -> dict[str, Connection]:
        absent = Connection.MISSING if self.masks.round_started else Connection.CONNECTING
        states = {}
        for index, seat in enumerate(self._seats):
            failed = index in self.entrants and self.entrants[index].out
            present = Connection.PLAYING if index in self.referee.spawned else absent
            states[seat.name] = Connection.FAILED if failed else present
            if index in self.plan.absent:
                states[seat.name] = Connection.LEFT
        return states

    def report(self, note: str = "") -> None:
        plan, board, elapsed = self.plan, self._board, self.referee.played / GAME_SECONDS_PER_SECOND
        speed = elapsed / max(monotonic() - self._started_by_the_wall, 1e-3)
        length = plan.length / GAME_SECONDS_PER_SECOND
        connections = self._connections()
        if not note and not self.masks.round_started and self._waited >= _WORTH_MENTIONING and self._awaited():
            note = f"waiting for {', '.join(self._awaited())}"
        board.report(
            Progress(
                plan.number,
                board.rounds,
                self.map_name,
                elapsed,
                length,
                speed,
                board.results(),
                connections,
                note=note,
            )
        )
