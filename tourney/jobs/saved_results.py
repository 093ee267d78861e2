"""Checks that new results belong with saved ones: the same settings, and the same source code."""

import functools
import json
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from tourney.digests import digest
from tourney.errors import InputError

_GAME_PACKAGES = (
    "tourney.agent",
    "tourney.arena",
    "tourney.gamebots",
    "tourney.gamedata",
    "tourney.supervisor",
    "tourney_bots",
)


@functools.cache
def code_digest() -> str:
    """A digest of the source that decides how a game goes. The version number would miss a lab's edits."""
    sources = []
    for package in _GAME_PACKAGES:
        spec = find_spec(package)
        assert spec
        assert spec.origin
        sources += [file.read_text(encoding="utf-8") for file in Path(spec.origin).parent.rglob("*.py")]
    return digest(sorted(sources))


def check_same_code(path: Path, saved: list[str], new: str) -> None:
    """Refuses to add a result that was played by other source code than the saved ones."""
    if any(code != new for code in saved):
        raise InputError(
            f"{path} has results that were played by other source code, so no more are added to them. "
            "Use that version of tourney here and on every worker, or another --out"
        )


def other_code_note(codes: list[str], things: str) -> list[str]:
    """A note, if any of the results was played by other code than this."""
    other = sum(code != code_digest() for code in codes)
    note = f"{other} of {len(codes)} {things} were played by other source code than is installed here."
    return [note] if other else []


def check_same(path: Path, saved: dict[str, Any], wanted: dict[str, Any]) -> None:
    """Refuses to go on if any setting differs from the saved one, and names the first that does."""
    wanted = json.loads(json.dumps(wanted))
    for key in (*wanted, *saved):
        if saved.get(key) != wanted.get(key):
            then, now = (f"{json.dumps(settings.get(key)):.200}" for settings in (saved, wanted))
            raise InputError(
                f"{path} was made under other settings: {key.replace('_', '-')} was {then}, and is now {now}. "
                "Give the same settings to go on, or another --out"
            )


def validate_settings(_: Any, __: Any, value: Any) -> None:
    """An attrs validator for the settings in a saved file."""
    if not isinstance(value, dict) or type(value.get("seed")) is not int or not 0 <= value["seed"] < 2**63:
        raise ValueError("its settings must be a table with a seed")
