"""`tourney report`"""

from pathlib import Path

from rich.console import Console

from tourney.cli.score import Scoring
from tourney.cli.shared.options import Anonymise
from tourney.errors import InputError
from tourney.plurals import count
from tourney.report.build import build_report
from tourney.report.html import page
from tourney.report.saving import exports, refuse_existing, save
from tourney.terminal.results.standings import print_caveats
from tourney.terminal.text import say


def report(
    *files: Path, out: Path, export: Path | None = None, anonymise: Anonymise = False, scoring: Scoring | None = None
) -> None:
    """Write the results as one HTML page.

    Parameters
    ----------
    files
        Tournament files, vote logs or studies (study.toml). Several are scored together, as by `tourney score`.
    out
        The page to write, ending in .html. Nothing is overwritten.
    export
        A folder in which to write each table as CSV and LaTeX, and each figure as SVG.
    """
    if not files:
        raise InputError("name a tournament file, a vote log or a study to report on")
    if out.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"--out must name a page that ends in .html, not {out}. For a PDF, print the page")
    refuse_existing([out])
    analysis = (scoring or Scoring()).analyse(files, anonymise)
    document = build_report(analysis)
    exported = {export / name: content for name, content in exports(document).items()} if export else {}
    save({**exported, out: page(document)})
    console = Console()
    for note in analysis.notes:
        say(console, note)
    say(console, f"Wrote {out}" + (f", and {count(len(exported), 'file')} in {export}" if export else ""))
    print_caveats(analysis.results, console)
