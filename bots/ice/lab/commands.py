"""`tourney ice`"""

from pathlib import Path
from typing import Annotated

from cyclopts import App, Parameter

from .teachers import Script

app = App(name="ice", help="Teach ICE-CIG2011 your tactics, and train a model on the lessons.")


@app.command
def teach(
    *,
    out: Path | None = None,
    teacher: Script | None = None,
    rounds: int = 4,
    minutes: float = 3.0,
    bots: str = "hunter,advanced",
    stand_ins: int = 2,
    natives: int = 1,
    maps: str | None = None,
    speed: float | None = None,
    seed: int | None = None,
) -> int:
    """Pick the tactics of a character that otherwise plays itself, and log them.

    Parameters
    ----------
    out
        The tactic log to write. Default: a new one under lessons/. The opponents' play logs go beside it.
    teacher
        Let a synthetic teacher take the keys, at full speed.
    rounds
        How many rounds to play. Training holds whole rounds out, so play at least two.
    minutes
        The length of a round.
    bots
        The opponents, as for `tourney run`.
    stand_ins
        How many synthetic stand-ins join.
    natives
        How many of the game's own bots join.
    maps
        Names or files, with commas between, played in turn. Default: the six large maps.
    speed
        For a person, play at this many times real time. Default: 1.
    seed
        With --teacher, one seed gives one log. Default: a random one.
    """
    from .teach_command import run_lesson

    flags = {"rounds": rounds, "minutes": minutes, "bots": bots, "stand_ins": stand_ins, "natives": natives}
    return run_lesson(flags | {"maps": maps, "speed": speed, "seed": seed, "out": out and str(out)}, teacher)


@app.command
def train(
    *logs: Path,
    out: Path = Path("ice-model.json"),
    seed: int | None = None,
    generations: int = 100,
    population: int = 150,
    trial_minutes: float | None = None,
    keep_weapons: Annotated[bool, Parameter(negative="")] = False,
) -> None:
    """Evolve a model from tactic logs, and test it on rounds that were held out.

    Parameters
    ----------
    logs
        Tactic logs from `tourney ice teach`.
    out
        The model to write.
    seed
        One seed gives one model. Default: a random one.
    generations
        For each of the three tactic networks. Each weapon gets a fifth as many.
    population
        How many networks each generation has.
    trial_minutes
        How long the weapons are tried on each of six maps, at full speed. Default: 4.
    keep_weapons
        Take the shipped weapon network, which is quicker than evolving one.
    """
    from .train_command import Training, run_training

    run_training(logs, out, Training.checked(seed, generations, population, trial_minutes, keep_weapons))
