"""The statistics that `tourney score` prints."""

from rich.console import Console

from tourney.record.analysis import Analysis
from tourney.terminal.tables import print_results


def print_analysis(analysis: Analysis, console: Console) -> None:
    print_results(analysis.results, console)
