"""`tourney run`. Most of its flags are the fields of `Settings`."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from tourney.cli.shared.options import JOBS_GROUP, NO_FLAGS, Flags, Jobs, Json, Scheduler, Switch, flags_from
from tourney.errors import InputError
from tourney.supervisor.settings import Settings, load_settings


@flags_from(Settings)
def run(
    settings_file: Path | None = None,
    /,
    *,
    flags: Flags = NO_FLAGS,
    watch: Switch = False,
    repeat: Annotated[int | None, Parameter(group=JOBS_GROUP)] = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    json: Json = False,
) -> int:
    """Play a tournament.

    It is played in the arena, which is tourney's own game, unless you give --server or --ut2004.

    Parameters
    ----------
    settings_file
        A TOML file with the same keys as the flags. Flags override it.
    watch
        Print a link to watch in a browser, with each bot's path, target and notes drawn in. Not when people play.
    repeat
        Play this many tournaments, each with a seed of its own, and score them together. --out is then a folder: name
        it again to go on.
    """
    if watch and (repeat, jobs, scheduler) != (None, None, None):
        raise InputError("watch is for a single tournament, and not for repeat, jobs or scheduler")
    if (repeat, scheduler) != (None, None):
        from tourney.cli.shared.repeat import play_series
        from tourney.jobs.pools import PoolOptions

        return play_series(settings_file, flags, repeat, PoolOptions(jobs, scheduler), json)

    from tourney.cli.shared.play import new_tournament, play_at_the_terminal

    return play_at_the_terminal(lambda: new_tournament(*load_settings(settings_file, flags), watch, jobs), json)
