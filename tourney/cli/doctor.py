"""`tourney doctor`"""

from pathlib import Path
from typing import Annotated

import trio
from cyclopts import Parameter
from rich.console import Console

from tourney.cli.shared.options import NO_FLAGS, SERVER_FLAGS, Flags, flags_from
from tourney.errors import InputError
from tourney.supervisor.settings import Settings, load_settings
from tourney.supervisor.venues.client import ServerAddress
from tourney.supervisor.venues.ut2004.doctor.checks import Doctor, check_folder
from tourney.supervisor.venues.ut2004.doctor.findings import Finding, Grade
from tourney.supervisor.venues.ut2004.doctor.ini import check_ini
from tourney.supervisor.venues.ut2004.launcher import Launcher
from tourney.supervisor.venues.ut2004.mod_detection import has_botprize_mod
from tourney.terminal.legend import with_legend
from tourney.terminal.text import say

_STYLES = {Grade.OK: "", Grade.SKIPPED: "dim", Grade.WARNING: "yellow", Grade.PROBLEM: "bold red"}


@flags_from(
    Settings, *SERVER_FLAGS, "botprize_mod", helps={"botprize_mod": "Check --ini as the BotPrize mod reads it."}
)
def doctor(
    *,
    flags: Flags = NO_FLAGS,
    maps: str | None = None,
    ut2004: Annotated[Path | None, Parameter(name="--ut2004")] = None,
    ini: Path | None = None,
) -> int:
    """Check a GameBots2004 server before a tournament. The exit status is 1 if there is a problem.

    Parameters
    ----------
    maps
        The maps that you mean to play, with commas between.
    ut2004
        The game's folder, whose files are checked. Without --server, the server is also launched from it.
    ini
        A GameBots2004.ini or UT2004.ini to check, from the server or from a judge's computer.
    """
    given = {**flags, "maps": maps}
    if (for_the_mod := bool(given.pop("botprize_mod", False))) and not ini:
        raise InputError("botprize-mod does nothing without --ini: on a server or in a folder, the mod is found")
    server, password = flags.get("server"), flags.get("password")
    if server is None and ut2004 is None:
        if ini is None:
            raise InputError("name what to check: --server HOST, --ut2004 FOLDER or --ini FILE")
        if unused := next((key for key, value in given.items() if value is not None), None):
            raise InputError(f"{unused.replace('_', '-')} does nothing without server or ut2004")
    settings, _ = load_settings(None, given | {"server": server or ""})
    address = None if server is None else ServerAddress.checked(server, settings.server_ports, password)
    launcher = Launcher(ut2004, settings.server_ports, password) if ut2004 and not address else None
    console, grades = Console(), list[Grade]()

    def print_finding(finding: Finding) -> None:
        grades.append(finding.grade)
        say(console, f"{finding.grade:<8} {finding.text}", _STYLES[finding.grade])
        if finding.fix:
            say(console, f"{'':<8} Fix: {finding.fix}.")

    examiner = Doctor(settings, print_finding)
    for_the_mod |= bool(ut2004 and has_botprize_mod(ut2004))
    with with_legend(console):
        if ini:
            check_ini(ini)  # a file that cannot be read is refused before the server is troubled
        for finding in check_folder(ut2004) if ut2004 else ():
            print_finding(finding)
        if address:
            trio.run(examiner.examine, address)
        elif launcher and ut2004:
            trio.run(examiner.launch_and_examine, launcher, ut2004)
        for finding in check_ini(ini, for_the_mod=for_the_mod or examiner.found_the_mod) if ini else ():
            print_finding(finding)
    say(console, f"Problems: {grades.count(Grade.PROBLEM)}. Warnings: {grades.count(Grade.WARNING)}.", "bold")
    return int(Grade.PROBLEM in grades)
