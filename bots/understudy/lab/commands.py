"""`tourney understudy`"""

from pathlib import Path

from cyclopts import App

from tourney.cli.shared.options import require_within
from tourney.errors import InputError
from tourney.supervisor.settings import MAX_SEED

app = App(name="understudy", help="Fit the understudy's movement and fighting to recordings of people.")

_LONGEST_CREDIT = 500


@app.command
def train(*recordings: Path, out: Path, credit: str = "", seed: int = 1) -> None:
    """Learn how people move, aim and fire.

    Parameters
    ----------
    recordings
        Traces, fight recordings, tournament files in which people played, or folders of them.
    out
        The model to write.
    credit
        Who made the recordings. It is kept in the model, which holds no player's name.
    seed
        One seed gives one model.
    """
    if not recordings:
        raise InputError("name the recordings to learn from: traces, fight recordings, tournament files, or folders")
    require_within("seed", seed, 0, MAX_SEED)
    if len(credit) > _LONGEST_CREDIT:
        raise InputError(f"the credit may have {_LONGEST_CREDIT} characters, and has {len(credit)}")

    from rich.console import Console

    from tourney.files.versioned_json import check_writable
    from tourney.terminal.text import say

    from ...imitation.model import FORMAT
    from .training import learn

    check_writable(out)
    console = Console()
    content = learn(recordings, credit, seed, console)
    FORMAT.write(out, content)
    say(
        console,
        f"Wrote {out}, untested. `tourney judge movement` and `tourney judge fights` test it once it has played:",
    )
    say(console, f"  tourney run --bots understudy:model={out},hunter")
