"""`tourney export`"""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter
from rich.console import Console

from tourney.record.export import export_tables
from tourney.record.reader import TournamentReader
from tourney.terminal.results.standings import print_caveats
from tourney.terminal.text import say

Anonymise = Annotated[bool, Parameter(name=["--anonymise", "--anonymize"], negative="")]


def export(
    file: Path,
    /,
    *,
    out: Path,
    anonymise: Anonymise = False,
) -> None:
    """Write a tournament's tables as CSV files.

    Parameters
    ----------
    file
        A tournament file.
    out
        The folder to write them in. Nothing is overwritten.
    anonymise
        Call people person-1, person-2 and so on, also where a reason gives their name.
    """
    with TournamentReader(file) as tournament:
        written = export_tables(tournament, out, anonymise)
        results = tournament.results()
    console = Console()
    say(console, f"Wrote {', '.join(path.name for path in written)} in {out}")
    print_caveats(results, console)
