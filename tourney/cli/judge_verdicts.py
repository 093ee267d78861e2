"""`tourney judge verdicts`"""

from json import dumps
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter
from rich.console import Console

from tourney.cli.shared.options import Json
from tourney.errors import InputError
from tourney.record.verdicts import judge_files
from tourney.terminal.results.judges import print_verdicts


def verdicts(
    *files: Path,
    model: Annotated[Path | None, Parameter(show_default="the shipped one")] = None,
    json: Json = False,
) -> None:
    """Give the chance that each player is human, by how unlike people's their aim is.

    The judge does not look at who the files say is human.

    Parameters
    ----------
    files
        Fight recordings, tournament files, exports, or folders of them. Several are pooled by player name.
    model
        A model from `tourney judge fit --recordings`.
    """
    if not files:
        raise InputError("name a fight recording or a tournament file to judge")
    if not (found := judge_files(files, model)):
        raise InputError(f"no play is recorded in {', '.join(map(str, files))}")
    if json:
        print(dumps({"players": [{"name": name, "p_human": each.p_human} for name, each in found.items()]}, indent=2))
    else:
        print_verdicts(found, Console())
