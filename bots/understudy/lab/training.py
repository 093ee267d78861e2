"""Learns whatever some recordings can teach, which is movement, fighting or both, and says which."""

from collections.abc import Sequence
from pathlib import Path
from statistics import median
from typing import Any

from rich.console import Console

from tourney.errors import InputError
from tourney.plurals import count
from tourney.record.fights.sources import read_matches
from tourney.record.movement.sources import read_people
from tourney.terminal.progress_bar import job_progress
from tourney.terminal.text import say

from .fight_fitting import FightData, fit_fighting
from .fitting import TooLittle, TrainingData, fit
from .sources import movement_and_fight_files

_SPARSE = 1 / 8  # seconds between rows


def learn(paths: Sequence[Path], credit: str, seed: int, console: Console) -> dict[str, Any]:
    """The content of a model file. Everything is read and checked before anything is fitted."""
    movement_files, fight_files = movement_and_fight_files(paths)
    movement, fights, lacks = None, None, {}
    try:
        movement = TrainingData.of(read_people(movement_files)) if movement_files else None
    except TooLittle as error:
        lacks["movement"] = str(error)
    try:
        fights = FightData.of(read_matches(fight_files), seed) if fight_files else None
    except TooLittle as error:
        lacks["fighting"] = str(error)
    if not (movement or fights):
        raise InputError("; ".join(lacks.values()))
    if movement:
        _describe(movement, console)
    if fights:
        say(
            console,
            f"Learning fighting from {fights.minutes:.1f} minutes of fights by {count(fights.people, 'player')}.",
        )
    for part, data in ("movement", movement), ("fighting", fights):
        if part in lacks:
            say(console, f"Its {part} will be the shipped model's: {lacks[part]}.", "yellow")
        elif not data:
            say(console, f"Its {part} will be the shipped model's.")
    content: dict[str, Any] = {}
    with job_progress(console) as show:
        if movement:
            content |= fit(movement, credit, seed, lambda share: show("Movement", round(100 * share), 100)).as_json()
        if fights:
            model = fit_fighting(fights, credit, seed, lambda share: show("Fighting", round(100 * share), 100))
            content["fighting"] = model.as_json()
    return content


def _describe(data: TrainingData, console: Console) -> None:
    say(console, f"Learning movement from {data.minutes:.1f} minutes in {count(len(data.stretches), 'recording')}.")
    if data.left_out > 0.05:
        say(console, f"Left out: {data.left_out:.1f} minutes in stretches that are short, idle, or badly timed.")
    if sparse := sum(median(each.t[1:] - each.t[:-1]) > _SPARSE for each in data.stretches):
        say(console, f"{sparse} of them have under 8 rows a second, which blurs the learned key presses.", "yellow")
