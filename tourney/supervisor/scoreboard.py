"""Where facts go as they happen: into the file, the standings and the display."""

import copy
from collections.abc import Callable
from time import monotonic

from judging.standings import Results
from judging.votes import Tag
from tourney.record.facts import Fault, Frag, Penalty, Player
from tourney.record.results import Tally
from tourney.record.writer import TournamentWriter
from tourney.supervisor.progress import Progress

_SECONDS_A_REPORT = 0.125
_SECONDS_A_COMMIT = 1.0


class Scoreboard:
    def __init__(
        self, writer: TournamentWriter, tally: Tally, rounds: int, show: Callable[[Progress], None], finished: int = 0
    ) -> None:
        self.writer, self.rounds, self.finished = writer, rounds, finished
        self.cut_short = False
        self.on_tag: Callable[[Tag], None] = lambda _: None  # told once the tag is in the file
        self._tally = self._before_round = tally
        self._show = show
        self._news: list[Frag | Penalty | Tag | Fault] = []
        self._report_at = self._commit_at = 0.0

    def add_player(self, player: Player) -> None:
        self.writer.add_player(player)
        self._tally.add_player(player)

    def begin_round(self) -> None:
        self._tally.begin_round()
        self._before_round = copy.deepcopy(self._tally)

    def set_round_aside(self) -> None:
        self._tally = self._before_round

    def add(self, fact: Frag | Penalty | Tag | Fault) -> None:
        self.writer.add(fact)
        if isinstance(fact, Tag):
            self.writer.commit_facts()
            self.on_tag(fact)
        self._news.append(fact)
        self._tally.add(fact)

    def results(self) -> Results:
        return self._tally.results(self.finished, str(self.writer.path), self.cut_short)

    def is_due(self) -> bool:
        return monotonic() >= self._report_at

    def report(self, progress: Progress) -> None:
        progress.news.extend(self._news)
        self._news.clear()
        self._show(progress)
        now = monotonic()
        self._report_at = now + _SECONDS_A_REPORT
        if now >= self._commit_at:
            self.writer.commit()
            self._commit_at = now + _SECONDS_A_COMMIT
