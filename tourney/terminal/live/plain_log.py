"""Progress as plain lines, for a pipe or a log."""

from collections import Counter
from time import monotonic

from rich.console import Console

from judging.votes import Kind
from tourney.durations import clock
from tourney.record.facts import Fault
from tourney.supervisor.rounds.progress import ConnectionStatus, Progress
from tourney.terminal.live.feed import fault_summary
from tourney.terminal.results.rankings import by_score
from tourney.terminal.results.standings import print_caveats
from tourney.terminal.text import say

_SECONDS_BETWEEN_REPORTS = 30
_FAULTS_A_ROUND = 3


class FaultLines:
    """Prints each player's first few faults of a round."""

    def __init__(self, console: Console) -> None:
        self._console = console
        self._seen: Counter[tuple[int, str]] = Counter()

    def show(self, progress: Progress) -> None:
        for fault in progress.news:
            if isinstance(fault, Fault):
                self._seen[progress.round, fault.player] += 1
                count = self._seen[progress.round, fault.player]
                if count <= _FAULTS_A_ROUND + 1:
                    what = fault_summary(fault) if count <= _FAULTS_A_ROUND else "more faults are in the file"
                    say(self._console, f"{_round(progress)}: {fault.player}: {what}", "red")


class ProgressLines:
    """Prints a line when a round starts or ends, when a connection is in trouble, and now and then in between."""

    def __init__(self, console: Console) -> None:
        self._console = console
        self._faults = FaultLines(console)
        self._last: Progress | None = None
        self._connections: dict[str, ConnectionStatus] = {}
        self._ended = 0
        self._reported_at = monotonic()

    def show(self, progress: Progress) -> None:
        last, self._last = self._last, progress
        results = progress.results
        if last is None:
            print_caveats(results, self._console)
        if progress.map_name and (last is None or (last.round, last.map_name) != (progress.round, progress.map_name)):
            self._report(progress, f"starts on {progress.map_name}, {clock(progress.length)} to play")
        if progress.note and (last is None or (last.round, last.note) != (progress.round, progress.note)):
            self._report(progress, progress.note)
        self._show_connections(progress)
        self._faults.show(progress)
        if self._ended == progress.round:
            return
        if results.cut_short or results.rounds >= progress.round:
            self._ended = progress.round
            outcome = f"cut short at {clock(progress.elapsed)}" if results.cut_short else "finished"
            self._report(progress, outcome + _leader(progress))
        elif monotonic() - self._reported_at >= _SECONDS_BETWEEN_REPORTS:
            played = f"{clock(progress.elapsed)} of {clock(progress.length)} at {progress.speed:.1f}x speed"
            self._report(progress, played + _leader(progress))

    def _show_connections(self, progress: Progress) -> None:
        trouble = (ConnectionStatus.MISSING, ConnectionStatus.FAILED)
        for name, state in progress.connections.items():
            before = self._connections.get(name)
            # Everyone connects and leaves in every round, which is no news.
            if state is not before and (state in trouble or (before in trouble and state is ConnectionStatus.PLAYING)):
                self._report(progress, f"{name}: {state}")
            if state is not ConnectionStatus.CONNECTING:
                self._connections[name] = state

    def _report(self, progress: Progress, text: str) -> None:
        self._reported_at = monotonic()
        say(self._console, f"{_round(progress)}: {text}")


def _round(progress: Progress) -> str:
    return f"Round {progress.round}/{progress.rounds}"


def _leader(progress: Progress) -> str:
    for best in by_score(progress.results.players):
        return f"; top score so far {best.score}, {best.name}{' (synthetic)' if best.kind is Kind.STAND_IN else ''}"
    return ""
