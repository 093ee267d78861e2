"""Finds the settings in GameBots2004.ini and UT2004.ini that would break or bias a tournament.

The files may be a server's, or those of a judge's own game.
"""

import codecs
import re
from collections.abc import Callable, Iterator
from pathlib import Path

from tourney.errors import InputError
from tourney.gamebots.values import read_flag, read_real
from tourney.supervisor.venues.ut2004.doctor.findings import Finding, Grade
from tourney.supervisor.venues.ut2004.launcher import ENDLESS

_MOST_BYTES = 1_000_000
_BOTS, _CONTROL, _MOD, _GAME = "gamebots2004.botconnection", "gamebots2004.controlconnection", "gamebots2004.", ""
_DISPLAY, _NAMES = "GameBots2004.GBHUD", "DisplayPlayerPositions"


def _is_off(value: str) -> bool:
    return not read_flag(value)


def _is_not(number: float) -> Callable[[str], bool]:
    return lambda value: read_real(value) != number


def _is_over(number: float) -> Callable[[str], bool]:
    return lambda value: read_real(value) > number


_FAIL, _WARN = Grade.PROBLEM, Grade.WARNING
# Section, key, what is wrong, how badly, why, and the value to set.
_RULES: list[tuple[str, str, Callable[[str], bool], Grade, str, str]] = [
    (_BOTS, "bExportGameInfo", _is_off, _FAIL, "bots are not told the map", "True"),
    (_BOTS, "bExportITC", _is_off, _FAIL, "Pogamut's bots cannot start without item classes", "True"),
    (_BOTS, "bExportNavPoints", _is_off, _FAIL, "bots cannot find their way", "True"),
    (_BOTS, "bExportInventory", _is_off, _FAIL, "bots do not learn where the items are", "True"),
    (_BOTS, "bExportPlayers", _is_off, _WARN, "bots are not told who is playing", "True"),
    (_BOTS, "bExportMutators", _is_off, _WARN, "bots cannot tell that there is a judging gun", "True"),
    (_CONTROL, "bExportMutators", _is_off, _WARN, "tourney cannot recognise the BotPrize mod", "True"),
    (_CONTROL, "bExportGameInfo", _is_off, _FAIL, "tourney cannot see the map or the limits", "True"),
    (_CONTROL, "bExportPlayers", _is_off, _WARN, "natives may be left on the server after Ctrl-C", "True"),
    (_CONTROL, "bAllowPause", _is_off, _WARN, "a round cannot be paused", "True"),
    (_CONTROL, "UpdateTime", _is_over(0.1), _WARN, "poses and the times of frags get coarser", "0.1"),
    (_BOTS, "bAllowCheats", read_flag, _WARN, "bots can cheat; keep it only for refills, as advanced has", "False"),
    (_BOTS, "bAllowPause", read_flag, _WARN, "a bot that bypasses the gateway can pause the game", "False"),
    (_MOD, "MaxSpeed", _is_over(1), _WARN, "a bot that bypasses the gateway can run faster", "1"),
    (_MOD, "bIterative", read_flag, _FAIL, "the game stops after every update", "False"),
    (_MOD, "visionTime", _is_not(0.25), _FAIL, "bots would not see at the common rate", "0.25"),
    (_MOD, "locUpdateMultiplier", _is_not(5), _WARN, "bots are steered at another rate than in the arena", "5"),
    (_MOD, "bSynchronousNavPoints", _is_off, _WARN, "bots cannot see that an item's spot is empty", "True"),
    (_MOD, "bPerfectLocationAim", read_flag, _FAIL, "a bot that shoots at a place never misses", "False"),
    (_MOD, "bAllowObservingServer", _is_off, _FAIL, "people cannot be followed", "True"),
    (_MOD, "bRandomPorts", read_flag, _WARN, "with --server, the ports are lost at a map change", "False"),
    (_GAME, "MaxLives", _is_over(0), _FAIL, "players drop out, and the server ends the match", "0"),
    (_GAME, "MaxPlayers", lambda value: read_real(value) < 32, _WARN, "a large tournament will not fit", "32"),
    (_GAME, "GameSpeed", _is_not(1), _WARN, "it may be left from a tournament that was killed", "1"),
    (_GAME, "GoalScore", _is_over(ENDLESS - 1), _WARN, "it may be left from a tournament that was killed", "25"),
    (_GAME, "TimeLimit", _is_over(ENDLESS - 1), _WARN, "it may be left from a tournament that was killed", "120"),
]  # fmt: skip
_WITHOUT_EFFECT_ON_THE_MOD = ("bAllowPause", "bAllowCheats", "MaxSpeed", "locUpdateMultiplier")
# A deathmatch inherits from these. The other kinds of game have limits of their own, which do not matter.
_GAME_SECTIONS = ("engine.gameinfo", "unrealgame.deathmatch", "xgame.xdeathmatch", "gamebots2004.botdeathmatch")


def check_ini(path: Path, leak: Grade = Grade.PROBLEM, for_the_mod: bool = False) -> list[Finding]:
    """`leak` is the grade of a setting that matters only if a judge plays with this file on a stock server."""
    entries = list(_entries(path))
    if not any(section.lower().startswith((_MOD, *_GAME_SECTIONS)) for _, section, _, _ in entries):
        raise InputError(f"{path} has no section of GameBots2004.ini or UT2004.ini")
    findings = [
        Finding(grade, f"{path.name}, line {line}: [{section}] {key}={value:.40}: {why}", f"set {name}={right}")
        for line, section, key, value in entries
        for where, name, is_wrong, grade, why, right in _RULES
        if key.lower() == name.lower() and section.lower().startswith(where or _GAME_SECTIONS) and is_wrong(value)
        if not (for_the_mod and name in _WITHOUT_EFFECT_ON_THE_MOD)
    ]
    if not for_the_mod:  # whose debug display is disabled
        findings += [Finding(leak, f"{path.name}{text}", fix) for text, fix in _display_leaks(entries)]
    return findings or [Finding(Grade.OK, f"{path.name}: no risky setting")]


def _display_leaks(entries: list[tuple[int, str, str, str]]) -> Iterator[tuple[str, str]]:
    """What GameBots' debug display would show a judge, and the fix."""
    display = [(line, key, value) for line, section, key, value in entries if section.lower() == _DISPLAY.lower()]
    who = "a judge who plays with this file"
    for line, key, value in display:
        where = f", line {line}: [{_DISPLAY}] {key:.40}={value:.40}"
        if key.lower() == _NAMES.lower() and value != "0":
            yield f"{where}: {who} sees names through walls", f"set {_NAMES}=0"
        elif "health" in key.lower() and read_flag(value):
            yield f"{where}: {who} sees health bars", f"set {key:.40}=False"
    is_the_mods_file = any(
        section.lower().startswith((_BOTS, _CONTROL, _DISPLAY.lower())) for _, section, _, _ in entries
    )
    if is_the_mods_file and not any(key.lower() == _NAMES.lower() for _, key, _ in display):
        yield f" does not set {_NAMES}: {who} may see names through walls", f"set {_NAMES}=0 under [{_DISPLAY}]"


def _entries(path: Path) -> Iterator[tuple[int, str, str, str]]:
    try:
        with path.expanduser().open("rb") as file:
            content = file.read(_MOST_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error
    if len(content) > _MOST_BYTES:
        raise InputError(f"{path} is over the limit of {_MOST_BYTES:,} bytes")
    # The game itself turns an ini into UTF-16 once it holds a letter beyond Latin-1.
    wide = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    section = ""
    for number, line in enumerate(content.decode("utf-16" if wide else "utf-8-sig", "replace").splitlines(), 1):
        line = re.split(";|#|//", line)[0].strip()
        if line.startswith("["):
            section = line.strip("[] ")
        elif "=" in line:
            key, _, value = line.partition("=")
            yield number, section, key.strip(), value.strip(' \t"')
