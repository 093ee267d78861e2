"""`tourney judge movement`"""

from json import dumps
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter
from rich.console import Console

from judging.movement.all_players import compare_players
from tourney.cli.shared.options import Json
from tourney.cli.shared.tested_players import check_arguments, chosen
from tourney.errors import InputError
from tourney.record.movement.sources import read_people, read_recordings
from tourney.terminal.results.movement import print_survey


def movement(
    *files: Path,
    people: Annotated[list[Path], Parameter(consume_multiple=True, negative="")],
    players: Annotated[str | None, Parameter(show_default="everyone in the files")] = None,
    seed: int = 0,
    json: Json = False,
) -> None:
    """Test whether a classifier can tell each player's movement from people's on the same maps, and by what.

    --json lists every feature of the movement, and not only the most telling.

    Parameters
    ----------
    files
        Tournament files, exports, traces, or folders of them. Several are pooled by player name.
    people
        The same kinds of file, of which only people's play is used. A trace is named MAP.PERSON.N.csv or .csv.gz,
        and has the columns t, x, y, z and yaw.
    players
        Whom to test, with commas between.
    seed
        Decides which recordings are held out together, and seeds the classifier.
    """
    check_arguments(files, seed)
    recordings = read_recordings(files)
    if not recordings:
        raise InputError(f"no movement is recorded in {', '.join(map(str, files))}")
    found = compare_players(recordings if players is None else chosen(recordings, players), read_people(people), seed)
    if not (found.together or any(each.comparison for each in found.players)):
        reasons = {each.reason: each.name for each in reversed(found.players)}
        raise InputError("\n".join(f"cannot test {name}: {reason}" for reason, name in reasons.items()))
    if json:
        print(dumps(found.as_json(), indent=2, allow_nan=False))
    else:
        print_survey(found, Console())
