"""`tourney export`"""

from pathlib import Path

from rich.console import Console

from tourney.cli.shared.options import Anonymise
from tourney.errors import InputError
from tourney.files.csv_tables import inert
from tourney.plurals import count
from tourney.record.export import write_tables
from tourney.record.study.design import is_design
from tourney.record.study.export import StudyTables
from tourney.record.study.reader import Study
from tourney.tables.dictionary import dictionary_text
from tourney.tables.files import open_tables, tournament_files
from tourney.tables.study_dictionary import study_dictionary_text
from tourney.terminal.results.standings import print_caveats
from tourney.terminal.study_status import print_warnings
from tourney.terminal.text import say


def export(*files: Path, out: Path, anonymise: Anonymise = False) -> None:
    """Write the tables of tournaments or a study as CSV files.

    Parameters
    ----------
    files
        Tournament files or folders of them, whose rows go into the same tables. Or one study's design.
    out
        The folder to write them in. Nothing is overwritten.
    """
    console = Console()
    if design := next(filter(is_design, files), None):
        if len(files) > 1:
            raise InputError(f"{design} is a study, which has tables of its own: export it alone")
        study = Study(design)
        of_study = StudyTables(study, anonymise)
        _print_written(console, write_tables(of_study.by_name(), out, study_dictionary_text(of_study)), out)
        return print_warnings(console, study)
    with open_tables(tournament_files(files), inert, anonymise) as tables:
        written = write_tables(tables.by_name(), out, dictionary_text(tables.columns()))
    _print_written(console, written, out)
    for label, results in tables.results.items():
        if len(tables.results) > 1:
            say(console, f"{label}: {count(results.rounds, 'finished round')}")
        print_caveats(results, console)


def _print_written(console: Console, written: list[Path], out: Path) -> None:
    say(console, f"Wrote {', '.join(path.name for path in written)} in {out}")
