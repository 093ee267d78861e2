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
from tourney.cli.shared.options import Json, Repeatable, Switch
from tourney.record.analysis.analyse import Analysis, analyse
from tourney.record.study.scoring import read_with_studies
from tourney.terminal.results.statistics import print_analysis
from tourney.terminal.text import say


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class Scoring:
    """The flags that `score` and `report` share, which say how files are scored.

    Parameters
    ----------
    method
        A judge may tag (shoot) a player as human or bot several times in a round. This says which of those tags count
        as votes. 2014 adds that year's weighted score.
    same
        NAME=OTHER says that two names are one player, to be called NAME. NAME alone joins the versions of one bot.
        May be repeated.
    margin
        How near a bot's humanness (the share of votes that call it human) must be to the humans' to count as
        equivalent: 0.05 means 5 percentage points.
    spoiled
        Also count the attempts at a round that were set aside, as when the server failed.
    exclude
        Leave out the votes of this judge, viewer or participant. The files are not changed. May be repeated.
    """

    method: Annotated[Literal["last", "first", "all", "2014"] | None, Parameter(show_default="as the rules say")] = None
    same: Repeatable = ()
    margin: float = DEFAULT_MARGIN
    spoiled: Switch = False
    exclude: Repeatable = ()

    def analyse(self, files: Sequence[Path], anonymise: bool = False) -> Analysis:
        method = Method(self.method) if self.method else None
        return analyse(
            files,
            method=method,
            same=self.same,
            margin=self.margin,
            spoiled=self.spoiled,
            anonymise=anonymise,
            exclude=self.exclude,
            read=read_with_studies,
        )


def score(*files: Path, scoring: Scoring | None = None, json: Json = False) -> None:
    """Score tournament files, BotPrize vote logs or studies.

    Parameters
    ----------
    files
        Several are scored together, matching players by name. A folder stands for the BotPrize mod's logs in it, and a
        study's design (study.toml) for its results.
    """
    analysis = (scoring or Scoring()).analyse(files)
    console = Console(stderr=json)
    for note in analysis.notes:
        say(console, note)
    if json:
        print(dumps(analysis.results.as_json(), indent=2, allow_nan=False))
    else:
        print_analysis(analysis, console)
