"""Turns a bot's class into an entry of `bots`, by which the bot's own process can find it."""

import inspect
from pathlib import Path

from tourney.agent import Bot
from tourney.api.class_source import NotCopyable, is_importable, module_text
from tourney.digests import digest
from tourney.errors import InputError
from tourney.supervisor.entrants.bot_classes import installed

_FOLDER = Path("runs", "bots")


def entry_of(bot: type[Bot], copies: dict[Path, str]) -> str:
    """A class that cannot be imported, such as a notebook's, is added to `copies` as a file for `write_copies`."""
    name = bot.__name__
    for point in installed().values():
        if point.value == f"{bot.__module__}:{name}":
            return point.name
    if is_importable(bot):
        return f"{inspect.getfile(bot)}:class={name}"
    try:
        text = module_text(bot)
    except NotCopyable as error:
        raise InputError(
            f"each bot plays in its own process, and {name} cannot be copied there, because of {error}. "
            "Make such a value in the bot's __init__, or put the bot in a file of its own"
        ) from None
    path = _FOLDER / digest(text) / f"{name.lower()}.py"
    copies[path] = text
    return f"{path}:class={name}"


def write_copies(copies: dict[Path, str]) -> None:
    for path, text in copies.items():
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8")
        except OSError as error:
            raise InputError(f"cannot write {path}: {error.strerror}") from error
