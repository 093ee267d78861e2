"""`tourney resume`"""

from pathlib import Path

from tourney.addresses import HOSTING_FLAGS
from tourney.cli.shared.options import NO_FLAGS, SERVER_FLAGS, Flags, Jobs, Json, Repeatable, flags_from
from tourney.cli.shared.play import play_at_the_terminal, resumed_tournament
from tourney.supervisor.resume import read_resume_state
from tourney.supervisor.settings import Settings


@flags_from(Settings, *HOSTING_FLAGS, *SERVER_FLAGS, show_defaults=False)
def resume(
    file: Path, /, *, flags: Flags = NO_FLAGS, same: Repeatable = (), jobs: Jobs = None, json: Json = False
) -> int:
    """Go on with a tournament that was stopped. A round that was cut short is played again.

    Give an address or a port only if it has changed. Give a server's password again, since the file does not keep it.

    Parameters
    ----------
    file
        The tournament file. Its bots are started again, so resume only one that you trust.
    same
        A bot that is to go on as the same one, though its code has changed. May be repeated.
    """
    changes = {key: value.split(",") if key == "server_ports" else value for key, value in flags.items()}
    return play_at_the_terminal(lambda: resumed_tournament(read_resume_state(file, changes, same), jobs), json)
