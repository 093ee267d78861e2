"""`tourney plan`"""

from json import dumps
from pathlib import Path
from typing import Annotated

import attrs
from cyclopts import Parameter
from rich.console import Console

from judging.stats.planning import BOTPRIZE_2014, MAX_ROUNDS, Habits, habits, need
from judging.stats.results import DEFAULT_MARGIN
from tourney.cli.shared.options import Json
from tourney.errors import InputError
from tourney.record.analysis.analyse import analyse, check_share
from tourney.supervisor.settings import DEFAULT_ROUNDS
from tourney.terminal.results.plans import print_plan
from tourney.terminal.text import say

_PANELS = (4, 6, 8, 12, 16, 24, 32, 48, 64)
_MAX_JUDGES = 10_000


def plan(
    *pilots: Path,
    precision: float = 0.15,
    margin: float = DEFAULT_MARGIN,
    judges: Annotated[int | None, Parameter(show_default="several numbers of judges")] = None,
    rounds: int = DEFAULT_ROUNDS,
    json: Json = False,
) -> None:
    """Work out how many judges and rounds you need to measure humanness: the share of votes that call a bot human.

    Parameters
    ----------
    pilots
        Tournament files or vote logs that show how your judges vote. Without any, they vote like BotPrize 2014's.
    precision
        Half the width of the 95% interval that you want: 0.05 means 5 percentage points either way.
    margin
        How near the humans' humanness a bot's must be to count as equivalent.
    judges
        Plan for this many judges.
    rounds
        Also show the precision that this many rounds give.
    """
    check_share("--precision", precision)
    check_share("--margin", margin)
    if judges is not None and not 2 <= judges <= _MAX_JUDGES:
        raise InputError(f"--judges is from 2 to {_MAX_JUDGES:,}, not {judges}: one judge gives no interval")
    if not 1 <= rounds <= MAX_ROUNDS:
        raise InputError(f"--rounds is from 1 to {MAX_ROUNDS}, not {rounds}")
    console = Console(stderr=json)
    assumed, rehearsal = _from_pilots(pilots, console) if pilots else (BOTPRIZE_2014, False)
    needs = [need(assumed, size, rounds, precision, margin) for size in ([judges] if judges else _PANELS)]
    if json:
        asked = {"format": 1, "rehearsal": rehearsal, "precision": precision, "margin": margin, "rounds": rounds}
        print(dumps(asked | {"assumed": attrs.asdict(assumed), "plans": list(map(attrs.asdict, needs))}, indent=2))
    else:
        print_plan(needs, assumed, rounds, precision, margin, console, from_pilot=bool(pilots), rehearsal=rehearsal)


def _from_pilots(pilots: tuple[Path, ...], console: Console) -> tuple[Habits, bool]:
    analysis = analyse(pilots)
    for note in analysis.notes:
        say(console, note)
    if not (analysis.first_person and any(player.gap for player in analysis.first_person.players)):
        raise InputError("not enough to plan from: a pilot needs two judges whose votes vary, on bots and on humans")
    return habits(analysis.votes, analysis.results.kinds), analysis.results.rehearsal
