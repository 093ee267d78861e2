"""`tourney score`"""

from collections.abc import Sequence
from dataclasses import dataclass
from json import dumps
from pathlib import Path
from typing import Annotated, Literal

from cyclopts import Parameter
from rich.console import Console

from judging.stats.results import DEFAULT_MARGIN
from judging.votes import Method
from tourney.record.analysis.analyse import Analysis, analyse
from tourney.terminal.results.statistics import print_analysis
from tourney.terminal.text import say


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class Scoring:
    """How files are scored.

    Parameters
    ----------
    method
        Which of a judge's tags on a player in a round are votes, or 2014 to add that year's weighted score.
        By default, the files' rules decide.
    same
        NAME=OTHER says that two names are one player, to be called NAME. NAME alone joins the versions of one bot.
        May be repeated.
    margin
        How near the humans' humanness a bot's must be to count as equivalent. 0.1 is ten points.
    spoiled
        Also count the attempts at a round that were set aside.
    """

    method: Literal["last", "first", "all", "2014"] | None = None
    same: Annotated[tuple[str, ...], Parameter(negative="", show_default=False)] = ()
    margin: float = DEFAULT_MARGIN
    spoiled: Annotated[bool, Parameter(negative="")] = False

    def analyse(self, files: Sequence[Path], anonymise: bool = False) -> Analysis:
        method = Method(self.method) if self.method else None
        return analyse(
            files, method=method, same=self.same, margin=self.margin, spoiled=self.spoiled, anonymise=anonymise
        )


def score(*files: Path, scoring: Scoring | None = None, json: Annotated[bool, Parameter(negative="")] = False) -> None:
    """Score tournament files or BotPrize vote logs.

    Parameters
    ----------
    files
        Several are pooled by player name.
    json
        Print the results as JSON, and nothing else on standard output.
    """
    analysis = (scoring or Scoring()).analyse(files)
    console = Console(stderr=json)
    for note in analysis.notes:
        say(console, note)
    if json:
        print(dumps(analysis.results.as_json(), indent=2, allow_nan=False))
    else:
        print_analysis(analysis, console)
