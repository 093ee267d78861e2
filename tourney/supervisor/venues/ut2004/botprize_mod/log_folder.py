"""Finds the folder in which the mod writes its vote log."""

from contextlib import suppress
from pathlib import Path

import psutil

from tourney.errors import InputError
from tourney.record.vote_logs.mod_files import mod_files
from tourney.supervisor.venues.ut2004.launcher import child_named

_NAME = "UserLogs"


def folders_of_a_server_in(working_folder: Path) -> list[Path]:
    """The engine decides between the game's folder and System. Neither need exist before the first match."""
    parents = [working_folder.parent] if working_folder.name.lower() == "system" else []
    return [child_named(folder, _NAME) or folder / _NAME for folder in (*parents, working_folder)]


def folders_of_a_running_server(given: Path | None, local_port: int | None) -> list[Path]:
    """Checks the folder that was given, or else looks beside the program that listens on a port of this machine."""
    if given:
        folder = given.expanduser()
        if not folder.is_dir():
            raise InputError(f"user-logs must be the server's {_NAME} folder, and {folder} is no folder")
        if not mod_files(folder):
            raise InputError(f"{folder} has no log of the BotPrize mod: user-logs must be the server's {_NAME} folder")
        return [folder]
    with suppress(psutil.Error, InputError):  # another user's server is not ours to look at
        for each in psutil.net_connections("tcp") if local_port else ():
            if each.pid and each.status == psutil.CONN_LISTEN and each.laddr and each.laddr.port == local_port:
                return list(filter(mod_files, folders_of_a_server_in(Path(psutil.Process(each.pid).cwd()))))
    return []
