"""`tourney bot`"""

import re
from importlib.resources import files
from pathlib import Path
from typing import Any

from cyclopts import App
from rich.console import Console
from rich.table import Table

from tourney.errors import InputError, already_exists
from tourney.terminal.legend import with_legend
from tourney.terminal.narrow_tables import print_table
from tourney.terminal.text import plain, say

app = App(name="bot", help="List, start and check bots.")


@app.command(name="list")
def list_bots() -> None:
    """List the bots that --bots can name, with their options."""
    from tourney.supervisor.entrants.bot_classes import installed, is_ours
    from tourney.supervisor.entrants.external.base import ProcessOptions
    from tourney.supervisor.entrants.external.python_bot import PythonBot
    from tourney.supervisor.entrants.loading import summarise

    console, table = Console(), Table("Bot", "What it is", "Asks for a grant", "Own options", box=None, pad_edge=False)
    for name in installed():
        try:
            external = PythonBot(Path.cwd(), ProcessOptions(), name, {})
            cells = summarise(name) if is_ours(name) else external.run_request("summarise", name)
            table.add_row(*(plain(console, cell) for cell in (name, *cells)))
        except InputError as error:
            table.add_row(plain(console, name), plain(console, str(error), "red"))
    with with_legend(console):
        print_table(console, table)


@app.command
def new(name: str, /) -> None:
    """Write a working bot to start from.

    Parameters
    ----------
    name
        The bot's name, or its file: rex writes rex.py, and bots/rex.py that.
    """
    path = Path(name).expanduser()
    stem = path.name.removesuffix(".py")
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_-]{0,39}", stem):
        raise InputError(f"a bot's name is a letter and then up to 39 letters, digits, - and _, not {stem!r}")
    path, kind = path.with_name(f"{stem}.py"), "".join(word[:1].upper() + word[1:] for word in re.split("[-_]", stem))
    kind = f"My{kind}" if kind in ("Bot", "Opponent", "True", "False", "None") else kind
    text = files("tourney.cli.shared").joinpath("starter_bot.py").read_text(encoding="utf-8")
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(text.replace("Starter", kind))
    except FileExistsError:
        raise already_exists(path) from None
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from error
    console, typed = Console(), str(path) if path.is_absolute() else f"./{path.as_posix()}"
    typed = f'"{typed}"' if " " in typed else typed
    say(console, f"Wrote {path}. Check it, and play it:")
    say(console, f"  tourney bot check {typed}", "bold")
    say(console, f"  tourney run --bots {typed},hunter --rounds 1 --minutes 3", "bold")


@app.command
def check(entrant: str, /) -> int:
    """Check, step by step, that a bot can play. If a step fails, show what the bot printed.

    Parameters
    ----------
    entrant
        What --bots takes, such as ./mine.py:courage=3 or a folder; a command in quotes, with {host} and {port} in it;
        or a settings file, to check each of its bots.
    """
    from tourney.arena.warm_up import warm_up
    from tourney.supervisor.entrants.bot_folders import entries_of
    from tourney.supervisor.entrants.bot_spec import COMMAND, read_entry
    from tourney.supervisor.settings import load_settings

    console, folder = Console(), Path()
    entries: tuple[Any, ...] = (entrant,)
    if entrant.lower().endswith(".toml") and "{port}" not in entrant and "=" not in entrant:
        settings, folder = load_settings(Path(entrant), {})
        if not (entries := settings.bots):
            raise InputError(f"{entrant} seats no bots")
    entries = tuple(each for entry in entries for each in entries_of(entry, folder))
    warm_up(lambda note: say(console, note), for_any_client=True)
    failed = []
    with with_legend(console):
        for entry in entries:
            source, options = read_entry(entry)
            name = str(options.get("name") or options.get(COMMAND) or source)
            say(console, f"Checking {name}", "bold")
            if not _check_one(entry, folder, console):
                failed.append(name)
        if failed and len(entries) > 1:
            say(console, f"{len(failed)} of the {len(entries)} bots failed: {', '.join(failed)}", "bold red")
    return 1 if failed else 0


def _check_one(entry: Any, folder: Path, console: Console) -> bool:
    from tourney.supervisor import bot_check
    from tourney.supervisor.bot_check import Failure

    number = warnings = 0
    try:
        for news in bot_check.check(entry, folder):
            if isinstance(news, bot_check.Step):
                number += 1
                say(console, f"{number:>3}. {news.title}")
            else:
                warnings += news.warning
                say(console, f"     {'Warning: ' * news.warning}{news.text}", "yellow")
    except Failure as failure:
        *printed, cause = str(failure).lstrip("\n").split("\n")
        if printed:
            say(console, "     Its output:")
        for line in printed:
            say(console, f"     | {line.expandtabs()}")
        say(console, f"Step {number} failed: {cause}", "bold red")
        return False
    say(console, f"Passed all {number} steps{f', with warnings: {warnings}' if warnings else ''}", "bold green")
    return True
