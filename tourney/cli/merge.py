"""`tourney merge`"""

from collections import defaultdict
from pathlib import Path

from rich.console import Console

from tourney.record.vote_logs.merge import merge_log
from tourney.terminal.text import say


def merge(file: Path, log: Path, /) -> None:
    """Add a BotPrize mod's vote log to a tournament file. Merging a log again changes nothing.

    Parameters
    ----------
    file
        A tournament that was played on the mod's server.
    log
        The mod's vote log, as CSV.
    """
    merger, console = merge_log(file, log), Console()
    judges = defaultdict(list)
    for (number, judge), count in sorted(merger.added.items()):
        judges[number].append(f"{count} by {judge}")
    for number, counts in judges.items():
        say(console, f"Round {number}: {', '.join(counts)}")
    for reason, count in merger.left_out.items():
        say(console, f"Left out {count} {'row' if count == 1 else 'rows'}: {reason}")
    say(console, f"Tags added to {file}: {merger.added.total()}")
