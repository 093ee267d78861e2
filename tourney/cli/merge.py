"""`tourney merge`"""

from collections import defaultdict
from pathlib import Path

from rich.console import Console

from tourney.plurals import count
from tourney.record.vote_logs.merge import merge_log
from tourney.terminal.legend import with_legend
from tourney.terminal.text import say


def merge(file: Path, /, *logs: Path) -> None:
    """Add a BotPrize mod's vote log to a tournament file. Merging a log again changes nothing.

    Parameters
    ----------
    file
        A tournament that was played on the mod's server.
    logs
        The mod's XML files, in any order, or their folder. Or one vote log in CSV.
    """
    merger, console = merge_log(file, *logs), Console()
    for note in merger.notes:
        say(console, note)
    judges = defaultdict(list)
    for (number, judge), tags in sorted(merger.added.items()):
        judges[number].append(f"{tags} by {judge}")
    for number, counts in judges.items():
        say(console, f"Round {number}: {', '.join(counts)}")
    for reason, rows in merger.left_out.items():
        say(console, f"Left out {count(rows, 'row')}: {reason}")
    with with_legend(console):
        say(console, f"Tags added to {file}: {merger.added.total()}")
