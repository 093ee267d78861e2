"""`tourney ice`"""

from pathlib import Path
from typing import Annotated

from cyclopts import App, Parameter

from tourney.addresses import HOSTING_FLAGS
from tourney.cli.shared.options import NO_FLAGS, Flags, Json, LibraryFolder, RandomSeed, Repeatable, flags_from
from tourney.errors import InputError
from tourney.supervisor.settings import Settings

from .teachers import Script
from .training_settings import TrainingSettings

app = App(name="ice", help="Teach ICE-CIG2011 your tactics, train a model on them, or play its paper's experiment.")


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


@app.command
@flags_from(
    Settings, "rounds", "minutes", "maps", "seed", "out", "consent", "break_seconds", "spectator_delay", *HOSTING_FLAGS
)
def experiment(
    file: Path | None = None,
    /,
    *,
    humans: Annotated[list[int] | None, Parameter(consume_multiple=True, negative="")] = None,
    flags: Flags = NO_FLAGS,
    library: LibraryFolder = None,
    same: Repeatable = (),
    json: Json = False,
) -> int:
    """Play the ICE paper's experiment, and print its Tables II and III beside the paper's.

    The three ICE bots, hunter, four judges and four of the game's own bots play under the cec2011 rules.

    Parameters
    ----------
    file
        The tournament file of an earlier experiment, to go on with if it was stopped, and to print the tables of.
    humans
        Seat four people, or as many as you say, who join from a browser. Otherwise the judges are synthetic
        stand-ins: scripts that play and vote in place of people.
    same
        With a file, a bot that is to go on as the same one, though its code has changed. May be repeated.
    """
    from .experiment import resume_experiment, start_experiment

    if file:
        given = {key: value for key, value in (("humans", humans), ("library", library)) if value is not None}
        return resume_experiment(file, {**flags, **given}, same, json)
    if same:
        raise InputError("--same does nothing without the file of an earlier experiment")
    return start_experiment(flags, humans, library, json)
