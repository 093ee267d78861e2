"""`tourney score`"""

from json import dumps
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter
from rich.console import Console

from tourney.errors import InputError
from tourney.record.pooling import score_files
from tourney.terminal.tables import print_results
from tourney.terminal.text import say


def score(*files: Path, json: Annotated[bool, Parameter(negative="")] = False) -> None:
    """Score tournament files or BotPrize vote logs.

    Parameters
    ----------
    files
        Several are pooled by player name. In a vote log, a judge's last tag on a target in a round is the vote.
    json
        Print the results as JSON, and nothing else on standard output.
    """
    if not files:
        raise InputError("name a tournament file or a vote log to score")
    results, notes = score_files(files)
    console = Console(stderr=json)
    for note in notes:
        say(console, note)
    if json:
        print(dumps(results.as_json(), indent=2))
    else:
        print_results(results, console)
