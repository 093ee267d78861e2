"""`tourney resume`"""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from tourney.cli.shared.play import play_at_the_terminal
from tourney.supervisor.resume import read_earlier
from tourney.supervisor.settings import Settings
from tourney.supervisor.tournament import Tournament


def resume(
    file: Path,
    /,
    *,
    host: str | None = None,
    port: int | None = None,
    server: str | None = None,
    server_ports: str | None = None,
    password: str | None = None,
    same: Annotated[tuple[str, ...], Parameter(negative="", show_default=False)] = (),
    json: Annotated[bool, Parameter(negative="")] = False,
) -> int:
    """Go on with a tournament that was stopped. A round that was cut short is played again.

    Parameters
    ----------
    file
        The tournament file. Its bots are started again, so resume only one that you trust.
    host
        Where to serve the judges' pages, if that has changed.
    port
        Their port, if that has changed.
    server
        The outside server, if it has moved.
    server_ports
        Its bot, control and observer ports, if they have changed.
    password
        That server's password, which the file does not keep.
    same
        A bot that is to go on as the same one, though its code has changed. May be repeated.
    json
        Print the results as JSON, and nothing else on standard output.
    """

    def prepare() -> tuple[Tournament, Settings]:
        ports = server_ports and server_ports.split(",")
        changes = {"host": host, "port": port, "server": server, "server_ports": ports, "password": password}
        earlier = read_earlier(file, changes, same)
        return Tournament(earlier.settings, earlier.seats(), earlier.folder, earlier), earlier.settings

    return play_at_the_terminal(prepare, json)
