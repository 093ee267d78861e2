"""Guards kept results: against other settings, and against unnoticed changes of code."""

import functools
import json
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from tourney.digests import digest
from tourney.errors import InputError

_WHAT_PLAYS = (
    "tourney.agent",
    "tourney.arena",
    "tourney.gamebots",
    "tourney.gamedata",
    "tourney.supervisor",
    "tourney_bots",
)


@functools.cache
def code_digest() -> str:
    """Of the source that decides how a game goes. A version number does not change when a lab edits a bot."""
    sources = []
    for package in _WHAT_PLAYS:
        spec = find_spec(package)
        assert spec
        assert spec.origin
        sources += [file.read_text(encoding="utf-8") for file in Path(spec.origin).parent.rglob("*.py")]
    return digest(sorted(sources))


def check_same_code(path: Path, kept: list[str], new: str) -> None:
    """Results of two versions of the game or of a bot are never put together."""
    if any(code != new for code in kept):
        raise InputError(
            f"{path} has results that were played by other source code, so no more are added to them. "
            "Use that version of tourney here and on every worker, or another --out"
        )


def other_code_note(codes: list[str], things: str) -> list[str]:
    """A note, if any of the results was played by other code than this."""
    other = sum(code != code_digest() for code in codes)
    note = f"{other} of {len(codes)} {things} were played by other source code than is installed here."
    return [note] if other else []


def check_same(path: Path, kept: dict[str, Any], wanted: dict[str, Any]) -> None:
    wanted = json.loads(json.dumps(wanted))
    for key in (*wanted, *kept):
        if kept.get(key) != wanted.get(key):
            then, now = (f"{json.dumps(settings.get(key)):.200}" for settings in (kept, wanted))
            raise InputError(
                f"{path} was made under other settings: {key.replace('_', '-')} was {then}, and is now {now}. "
                "Give the same settings to go on, or another --out"
            )


def kept_settings(_: Any, __: Any, value: Any) -> None:
    """Validates an attrs field."""
    if not isinstance(value, dict) or type(value.get("seed")) is not int or not 0 <= value["seed"] < 2**63:
        raise ValueError("its settings must be a table with a seed")
