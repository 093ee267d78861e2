"""`tourney judge fights`"""

from json import dumps
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter
from rich.console import Console

from judging.fights.comparison import compare_players
from tourney.cli.shared.options import Json
from tourney.cli.shared.tested_players import check_arguments, chosen
from tourney.errors import InputError
from tourney.files.versioned_json import check_writable
from tourney.record.fights.sources import read_sides
from tourney.terminal.results.fights import print_fight_test


def fights(
    *files: Path,
    people: Annotated[list[Path], Parameter(consume_multiple=True, negative="")],
    players: Annotated[str | None, Parameter(show_default="everyone in the files")] = None,
    together: Annotated[bool, Parameter(negative="")] = False,
    plot: Path | None = None,
    seed: int = 0,
    json: Json = False,
) -> None:
    """Test whether a classifier can tell each player's aim in fights from people's, and by what.

    --json lists every feature of the aim, and not only the most telling.

    Parameters
    ----------
    files
        Tournament files, exports, fight recordings, or folders of them. Several are pooled by player name.
    people
        The same kinds of file, from any game. Players marked as anything but human are left out. A fight recording
        is a .csv or .csv.gz file with the columns t, player, x, y, z, yaw, pitch, alive and firing.
    players
        Whom to test, with commas between.
    together
        Test the players as one group, with whole players held out, and not one by one.
    plot
        A new .png or .svg file, for the AUCs, what gave each player away, and its aim beside a person's.
    seed
        Decides who is held out together, and seeds the classifier.
    """
    check_arguments(files, seed)
    if plot:
        if plot.suffix.lower() not in (".png", ".svg"):
            raise InputError(f"--plot must end in .png or .svg, not {plot.name!r}")
        check_writable(plot)
    ours, theirs = read_sides(files, people)
    found = compare_players(ours if players is None else chosen(ours, players), theirs, seed, together)
    if not found.tested:
        reasons = {each.reason: each.name for each in reversed(found.players or (found.together,)) if each}
        raise InputError("\n".join(f"cannot test {name}: {reason}" for reason, name in reasons.items()))
    if json:
        print(dumps(found.as_json(), indent=2, allow_nan=False))
    else:
        print_fight_test(found, plot, Console())
    if plot:
        from tourney.report.fight_plot import write_fight_plot

        write_fight_plot(found, plot)
