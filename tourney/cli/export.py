"""`tourney export`"""

from pathlib import Path

from rich.console import Console

from tourney.cli.shared.options import Anonymise
from tourney.record.export import export_tables
from tourney.record.reader import TournamentReader
from tourney.terminal.results.standings import print_caveats
from tourney.terminal.text import say


def export(file: Path, /, *, out: Path, anonymise: Anonymise = False) -> None:
    """Write a tournament's tables as CSV files.

    Parameters
    ----------
    file
        A tournament file.
    out
        The folder to write them in. Nothing is overwritten.
    """
    with TournamentReader(file) as tournament:
        written = export_tables(tournament, out, anonymise)
        results = tournament.results()
    console = Console()
    say(console, f"Wrote {', '.join(path.name for path in written)} in {out}")
    print_caveats(results, console)
