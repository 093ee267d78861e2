"""Where facts go as they happen: into the file, the standings and the display."""

import copy
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, wait
from time import monotonic

import attrs
import trio

from judging.standings import Results
from judging.stats.panel import assess, with_intervals
from judging.stats.results import DEFAULT_MARGIN
from judging.votes import Tag
from tourney.record.facts import Absence, Fault, Frag, Penalty, PlayerRecord
from tourney.record.tally import Tally
from tourney.record.writer import TournamentWriter
from tourney.supervisor.rounds.progress import Progress

_SECONDS_A_REPORT = 0.125
_SECONDS_A_COMMIT = 5.0


class Recorder:
    def __init__(
        self, writer: TournamentWriter, tally: Tally, rounds: int, show: Callable[[Progress], None], finished: int = 0
    ) -> None:
        self.writer, self.rounds, self.finished = writer, rounds, finished
        self.cut_short = False
        self.on_tag: Callable[[Tag], None] | None = None  # told once the tag is on the disk
        self._saving: deque[tuple[Future[None], Tag]] = deque()
        self._tally = self._before_round = tally
        self._show = show
        self._news: list[Frag | Penalty | Tag | Fault] = []
        self._report_at = self._commit_at = 0.0

    def add_player(self, player: PlayerRecord) -> None:
        self.writer.add_player(player)
        self._tally.add_player(player)

    def begin_round(self) -> None:
        self._tally.begin_round()
        self._before_round = copy.deepcopy(self._tally)

    def set_round_aside(self) -> None:
        self._tally = self._before_round

    def add(self, fact: Frag | Penalty | Tag | Fault) -> None:
        self.writer.add(fact)
        if isinstance(fact, Tag) and self.on_tag:
            saved, loop = self.writer.start_commit(tracks=False), trio.lowlevel.current_trio_token()
            self._saving.append((saved, fact))
            saved.add_done_callback(lambda _: loop.run_sync_soon(self._confirm_saved_tags))
        self._news.append(fact)
        self._tally.add(fact)

    def set_absence(self, absence: Absence) -> None:
        self.writer.set_absence(absence)
        self.writer.start_commit(tracks=False)
        self._tally.add(absence)

    def wait_for_tags(self) -> None:
        """Until `on_tag` has been told of them all."""
        wait([saved for saved, _ in self._saving])
        self._confirm_saved_tags()

    def results(self) -> Results:
        return self._tally.results(self.finished, str(self.writer.path), self.cut_short)

    def final_results(self) -> Results:
        results = self.results()
        return with_intervals(results, assess(self._tally.votes, results.kinds, DEFAULT_MARGIN))

    def is_due(self) -> bool:
        return monotonic() >= self._report_at

    def report(self, progress: Progress) -> None:
        progress.news.extend(self._news)
        self._news.clear()
        self._show(attrs.evolve(progress, votes=self._tally.votes))
        now = monotonic()
        self._report_at = now + _SECONDS_A_REPORT
        if now >= self._commit_at:
            self.writer.start_commit()
            self._commit_at = now + _SECONDS_A_COMMIT

    def _confirm_saved_tags(self) -> None:
        while self.on_tag and self._saving and self._saving[0][0].done():
            saved, tag = self._saving.popleft()
            if not saved.exception():  # which the next commit raises
                self.on_tag(tag)
