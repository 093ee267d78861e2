"""`tourney export`"""

from pathlib import Path

from rich.console import Console

from tourney.cli.shared.options import Anonymise
from tourney.record.export import export_tables, write_tables
from tourney.record.reader import TournamentReader
from tourney.record.study.design import is_design
from tourney.record.study.export import StudyTables
from tourney.record.study.reader import Study
from tourney.terminal.results.standings import print_caveats
from tourney.terminal.study_status import print_warnings
from tourney.terminal.text import say


def export(file: Path, /, *, out: Path, anonymise: Anonymise = False) -> None:
    """Write the tables of a tournament or a study as CSV files.

    Parameters
    ----------
    file
        A tournament file, or a study's design.
    out
        The folder to write them in. Nothing is overwritten.
    """
    console = Console()
    if is_design(file):
        study = Study(file)
        _print_written(console, write_tables(StudyTables(study, anonymise).by_name(), out), out)
        return print_warnings(console, study)
    with TournamentReader(file) as tournament:
        written = export_tables(tournament, out, anonymise)
        results = tournament.results()
    _print_written(console, written, out)
    print_caveats(results, console)


def _print_written(console: Console, written: list[Path], out: Path) -> None:
    say(console, f"Wrote {', '.join(path.name for path in written)} in {out}")
