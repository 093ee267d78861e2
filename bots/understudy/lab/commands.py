"""`tourney understudy`"""

from pathlib import Path
from statistics import median

from cyclopts import App

from tourney.cli.shared.options import require_within
from tourney.errors import InputError
from tourney.supervisor.settings import MAX_SEED

app = App(name="understudy", help="Fit the understudy's movement to recordings of people.")

_LONGEST_CREDIT = 500
_SPARSE = 1 / 8  # seconds between rows


@app.command
def train(*recordings: Path, out: Path, credit: str = "", seed: int = 1) -> None:
    """Learn how people move and where they look.

    Parameters
    ----------
    recordings
        Trace files, tournament files in which people played, or folders of either.
    out
        The model to write.
    credit
        Who made the recordings. It is kept in the model, which holds no player's name.
    seed
        One seed gives one model.
    """
    if not recordings:
        raise InputError("name the recordings to learn from: trace files, tournament files, or folders of either")
    require_within("seed", seed, 0, MAX_SEED)
    if len(credit) > _LONGEST_CREDIT:
        raise InputError(f"the credit may have {_LONGEST_CREDIT} characters, and has {len(credit)}")

    from rich.console import Console

    from tourney.files.versioned_json import check_writable
    from tourney.plurals import count
    from tourney.record.movement.sources import read_people
    from tourney.terminal.progress_bar import job_progress
    from tourney.terminal.text import say

    from ..movement.model import FORMAT
    from .fitting import TrainingData, fit

    check_writable(out)
    console, lessons = Console(), TrainingData.of(read_people(recordings))
    say(console, f"Learning from {lessons.minutes:.1f} minutes in {count(len(lessons.stretches), 'recording')}.")
    if lessons.left_out > 0.05:
        say(console, f"Left out: {lessons.left_out:.1f} minutes in stretches that are short, idle, or badly timed.")
    if sparse := sum(median(each.t[1:] - each.t[:-1]) > _SPARSE for each in lessons.stretches):
        say(console, f"{sparse} of them have under 8 rows a second, which blurs the learned key presses.", "yellow")
    with job_progress(console) as show:
        model = fit(lessons, credit, seed, lambda share: show("Fitting", round(100 * share), 100))
    FORMAT.write(out, model.as_json())
    say(console, f"Wrote {out}, untested. `tourney judge movement` tests it once it has played:")
    say(console, f"  tourney run --bots understudy:model={out},hunter")
