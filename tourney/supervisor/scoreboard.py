"""Where facts go as they happen: into the file, the standings and the display."""

from collections.abc import Callable, Sequence
from time import monotonic

from judging.standings import Results
from judging.votes import Rules, Tag
from tourney.record.facts import Fault, Frag, Penalty, Player
from tourney.record.results import Tally
from tourney.record.writer import TournamentWriter
from tourney.supervisor.progress import Progress

_SECONDS_A_REPORT = 0.125
_SECONDS_A_COMMIT = 1.0


class Scoreboard:
    def __init__(
        self,
        writer: TournamentWriter,
        rules: Rules,
        players: Sequence[Player],
        rounds: int,
        show: Callable[[Progress], None],
    ) -> None:
        self.writer, self.rounds = writer, rounds
        self.finished = 0
        self.cut_short = False
        self._tally, self._show = Tally(rules, players), show
        self._news: list[Frag | Penalty | Tag | Fault] = []
        self._report_at = self._commit_at = 0.0

    def add(self, fact: Frag | Penalty | Tag | Fault) -> None:
        self.writer.add(fact)
        self._news.append(fact)
        if not isinstance(fact, Fault):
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
