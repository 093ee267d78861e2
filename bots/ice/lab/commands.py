"""`tourney ice`"""

from pathlib import Path
from typing import Annotated

from cyclopts import App, Parameter

from tourney.cli.shared.options import NO_FLAGS, Flags, RandomSeed, flags_from
from tourney.supervisor.settings import Settings

from .teachers import Script
from .training_settings import TrainingSettings

app = App(name="ice", help="Teach ICE-CIG2011 your tactics, and train a model on the lessons.")


@app.command
@flags_from(Settings, "maps")
def teach(
    *,
    out: Annotated[Path | None, Parameter(show_default="a new one under lessons/")] = None,
    teacher: Script | None = None,
    rounds: int = 4,
    minutes: float = 3.0,
    bots: str = "hunter,advanced",
    stand_ins: int = 2,
    natives: int = 1,
    flags: Flags = NO_FLAGS,
    speed: Annotated[float | None, Parameter(show_default="real time")] = None,
    seed: RandomSeed = None,
) -> int:
    """Pick the tactics of a character that otherwise plays itself, and log them.

    Parameters
    ----------
    out
        The tactic log to write. The opponents' play logs go beside it.
    teacher
        Let a synthetic teacher (a script) pick the tactics, at full speed.
    rounds
        How many rounds to play. Training holds whole rounds out, so play at least two.
    minutes
        The length of a round.
    bots
        The opponents, as for `tourney run`.
    stand_ins
        How many synthetic stand-ins join: scripts that play in place of people.
    natives
        How many of the game's own bots join.
    speed
        For a person, play at this many times real time.
    seed
        With --teacher, one seed gives one log.
    """
    from .teach_command import run_lesson

    given = {"rounds": rounds, "minutes": minutes, "bots": bots, "stand_ins": stand_ins, "natives": natives}
    return run_lesson({**flags, **given, "speed": speed, "seed": seed, "out": out and str(out)}, teacher)


@app.command
@flags_from(TrainingSettings)
def train(*logs: Path, out: Path = Path("ice-model.json"), flags: Flags = NO_FLAGS) -> None:
    """Evolve a model from tactic logs, and test it on rounds that were held out.

    Parameters
    ----------
    logs
        Tactic logs from `tourney ice teach`.
    out
        The model to write.
    """
    from .train_command import run_training

    run_training(logs, out, TrainingSettings.from_flags(flags))
