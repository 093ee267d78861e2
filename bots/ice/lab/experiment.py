"""Runs `tourney ice experiment`: the tournament of the paper's section VI."""

from json import dumps
from pathlib import Path
from typing import Any

from rich.console import Console

from judging.votes import Kind, Rules
from tourney.addresses import HOSTING_FLAGS
from tourney.cli.shared.options import Flags
from tourney.cli.shared.play import new_tournament, play_at_the_terminal, resumed_tournament
from tourney.errors import InputError
from tourney.record.reader import TournamentReader
from tourney.supervisor.resume import read_resume_state
from tourney.supervisor.settings import load_settings

from .paper_tables import BOTS, NATIVE_SKILLS, PEOPLE, print_beside_the_paper

_COMMAND = "tourney ice experiment"


def start_experiment(flags: Flags, humans: list[int] | None, library: Path | None, json: bool) -> int:
    """`humans` has what followed that flag, which may be nothing."""
    if humans and len(humans) > 1:
        raise InputError("--humans takes one number, or none for the paper's four")
    people = 0 if humans is None else humans[0] if humans else PEOPLE
    judging: dict[str, Any] = {"last_seconds": 0} | ({"library": str(library)} if library else {})
    paper = {
        "rules": Rules.CEC2011.value,
        "bots": [{"program": name, **(judging if "accuracy" in shares else {})} for name, shares in BOTS.items()],
        "humans": people,
        "stand_ins": 0 if people else PEOPLE,
        "native_skills": list(NATIVE_SKILLS),
    }
    settings, folder = load_settings(None, paper | dict(flags))
    return play_at_the_terminal(lambda: new_tournament(settings, folder), json, print_beside_the_paper, _COMMAND)


def resume_experiment(file: Path, flags: Flags, same: tuple[str, ...], json: bool) -> int:
    if fixed := next((key for key in flags if key not in HOSTING_FLAGS), None):
        raise InputError(f"--{fixed.replace('_', '-')} is for a new experiment: {file} keeps its own settings")
    earlier = read_resume_state(file, dict(flags), same)
    bots = [player.name for player in earlier.players if player.kind is Kind.BOT]
    if (earlier.settings.rules, bots) != (Rules.CEC2011, list(BOTS)):
        raise InputError(f"{file} is not from `{_COMMAND}`: use `tourney resume` or `tourney score`")
    if earlier.next_round <= earlier.settings.rounds:
        return play_at_the_terminal(lambda: resumed_tournament(earlier), json, print_beside_the_paper, _COMMAND)
    if flags or same:
        raise InputError(f"{file} is finished, so --{next(iter(flags), 'same').replace('_', '-')} does nothing")
    with TournamentReader(file) as finished:
        results = finished.results()
    if json:
        print(dumps(results.as_json(), indent=2))
    else:
        print_beside_the_paper(results, Console())
    return 0
