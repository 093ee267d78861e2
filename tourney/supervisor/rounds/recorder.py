"""Sends each fact, as it happens, to the tournament file, the standings and the display."""

import copy
from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Future, wait
from pathlib import Path
from time import monotonic
from typing import Any

import attrs
import trio
from numpy.typing import NDArray

from judging.playlog import Sample
from judging.standings import Results
from judging.stats.panel import assess, with_intervals
from judging.stats.results import DEFAULT_MARGIN
from judging.votes import Tag
from tourney.gamedata.physics import GAME_SECONDS_PER_SECOND
from tourney.record.fact_reader import FactReader
from tourney.record.facts import Absence, Card, Decision, Enrolment, Fault, Frag, Penalty, PlayerRecord
from tourney.record.stored_settings import is_not_fully_blind
from tourney.record.tally import Tally
from tourney.record.writer import TournamentWriter
from tourney.supervisor.rounds.plan import RoundPlan
from tourney.supervisor.rounds.progress import ConnectionStatus, Progress

_SECONDS_A_REPORT = 0.125
_SECONDS_A_COMMIT = 5.0
_SECONDS_A_WATCHED_COMMIT = 1.0


class Recorder:
    """Writes a tournament's file while it is played, and keeps the live standings in step with it.

    `add` is where a tag reaches the `Tally`, which works out the votes. The `save` methods return only when their
    fact is on the disk. The others leave theirs to a commit every few seconds.
    """

    def __init__(
        self, writer: TournamentWriter, tally: Tally, rounds: int, show: Callable[[Progress], None], finished: int = 0,
        on_stock_server: bool = False,
    ) -> None:  # fmt: skip
        """Of the tournament's `rounds`, `finished` were played before a resume."""
        self.on_tag: Callable[[Tag], None] | None = None  # called once the tag is on the disk
        self._writer, self._rounds, self._finished, self._show = writer, rounds, finished, show
        self._cut_short, self._on_stock_server = False, on_stock_server
        self._saving: deque[tuple[Future[None], Tag]] = deque()
        self._tally = self._before_round = tally
        self._news: list[Frag | Penalty | Tag | Fault] = []
        self._said_once: set[tuple[str, str]] = set()  # names and details
        self._round_began = self._report_at = self._commit_at = 0.0  # on the wall clock

    @property
    def tournament_id(self) -> str:
        return self._writer.id

    @property
    def path(self) -> Path:
        return self._writer.path

    def add_player(self, player: PlayerRecord) -> None:
        self._writer.add_player(player)
        self._tally.add_player(player)
        self._before_round.add_player(player)  # a seat outlasts a round that is spoiled

    def begin_round(self, plan: RoundPlan, aliases: Mapping[str, str]) -> None:
        self._writer.begin_round(
            plan.number, map_name=plan.map_name, map_text=plan.map_text, seed=plan.seed, aliases=aliases
        )
        self._tally.begin_round()
        self._before_round, self._round_began = copy.deepcopy(self._tally), monotonic()

    def set_aliases(self, aliases: Mapping[str, str]) -> None:
        self._writer.set_aliases(aliases)

    def add_merged_judge(self, judge: str, log: str) -> None:
        self._writer.add_merged_judge(judge, log)

    def end_round(self, played: float, learned: Mapping[str, Any], *, finished: bool, spoiled: bool) -> None:
        """Only a finished round keeps what the bots have `learned`. A spoiled one is taken out of the standings."""
        kept = {name: state for name, state in learned.items() if finished and state is not None}
        self._writer.end_round(played=played, finished=finished, learned=kept, spoiled=spoiled)
        self._finished += finished
        self._cut_short = not (finished or spoiled)
        if spoiled:
            self._tally = self._before_round

    def copy_round(self, plan: RoundPlan, path: Path, learned: dict[str, Any]) -> None:
        """Records the one round in another file as if it had just been played here, and updates `learned`."""
        with FactReader(path) as file:
            [attempt] = file.rounds
            connections = dict.fromkeys((player.name for player in file.players), ConnectionStatus.PLAYING)
            began = self._round_began  # about when it began there too, which gives its speed
            self.begin_round(plan, attempt.aliases)
            self._round_began = began
            for read in (file.frags, file.penalties, file.tags, file.faults):
                for fact in read(attempt):
                    self.add(fact)
            for table in ("samples", "tracks"):
                self._writer.add_stored_rows(table, file.stored_rows(table, attempt))
            learned |= file.learned(attempt)
        self.end_round(plan.length, learned, finished=True, spoiled=False)
        self.report(plan, plan.length, connections, "")

    def add(self, fact: Frag | Penalty | Tag | Fault) -> None:
        self._writer.add(fact)
        if isinstance(fact, Tag) and self.on_tag:
            saved, loop = self._writer.start_commit(tracks=False), trio.lowlevel.current_trio_token()
            self._saving.append((saved, fact))
            saved.add_done_callback(lambda _: loop.run_sync_soon(self._confirm_saved_tags))
        self._news.append(fact)
        self._tally.add(fact)

    def add_faults(self, time: float, name: str, faults: Iterable[tuple[str, str]]) -> None:
        """Each of `faults` is a kind and its detail."""
        for kind, detail in faults:
            self.add(Fault(time, name, kind, detail))

    def add_fault_once(self, time: float, name: str, kind: str, detail: str) -> None:
        """For one that would otherwise come again in every round."""
        if (name, detail) not in self._said_once:
            self._said_once.add((name, detail))
            self.add(Fault(time, name, kind, detail))

    def add_samples(self, observer: str, samples: Sequence[Sample]) -> None:
        if samples:
            self._writer.add_samples(observer, samples)

    def add_track(self, name: str, rows: NDArray[Any]) -> None:
        self._writer.add_track(name, rows)

    def add_looks(self, looks: Mapping[str, int]) -> None:
        self._writer.add_looks(looks)

    def set_absence(self, absence: Absence) -> None:
        self._writer.set_absence(absence)
        self._writer.start_commit(tracks=False)
        self._tally.add(absence)

    def save(self) -> None:
        """Everything that has been added."""
        self._writer.commit()

    def save_card(self, card: Card, attempt: int) -> None:
        self._writer.add_card(card, attempt)

    def save_decision(self, decision: Decision, round_number: int | None = None) -> None:
        self._writer.add_decision(decision, round_number)

    def save_enrolments(self, enrolments: Sequence[Enrolment]) -> None:
        self._writer.set_enrolments(enrolments)

    def wait_for_tags(self) -> None:
        """Returns when `on_tag` has been called for them all."""
        wait([saved for saved, _ in self._saving])
        self._confirm_saved_tags()

    def results(self) -> Results:
        results = self._tally.results(self._finished, str(self.path), self._cut_short)
        not_fully_blind = is_not_fully_blind(self._on_stock_server, results.rules, results.kinds.values())
        return attrs.evolve(results, not_fully_blind=not_fully_blind)

    def final_results(self) -> Results:
        results = self.results()
        return with_intervals(results, assess(self._tally.votes, results.kinds, DEFAULT_MARGIN))

    def is_due(self) -> bool:
        """Whether it is time for the next `report`."""
        return monotonic() >= self._report_at

    def report(self, plan: RoundPlan, played: float, connections: dict[str, ConnectionStatus], note: str) -> None:
        """Updates the display, and starts a commit if one is due. `played` is in game seconds."""
        elapsed, news, self._news = played / GAME_SECONDS_PER_SECOND, self._news, []
        progress = Progress(
            round=plan.number,
            rounds=self._rounds,
            map_name=plan.map_name,
            elapsed=elapsed,
            length=plan.length / GAME_SECONDS_PER_SECOND,
            speed=elapsed / max(monotonic() - self._round_began, 1e-3),
            results=self.results(),
            connections=connections,
            news=news,
            note=note,
            votes=self._tally.votes,
        )
        self._show(progress)
        now = monotonic()
        self._report_at = now + _SECONDS_A_REPORT
        if now >= self._commit_at:
            self._writer.start_commit()
            self._commit_at = now + (_SECONDS_A_WATCHED_COMMIT if plan.watched else _SECONDS_A_COMMIT)

    def _confirm_saved_tags(self) -> None:
        while self.on_tag and self._saving and self._saving[0][0].done():
            saved, tag = self._saving.popleft()
            if not saved.exception():  # which the next commit raises
                self.on_tag(tag)
