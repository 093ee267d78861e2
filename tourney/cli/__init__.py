"""The command line. Each command is imported only when it is run, so that help is quick."""

import atexit
import errno
import gc
import os
import sys
from contextlib import suppress
from importlib.metadata import entry_points, version

from tourney.errors import InputError

_OBJECTS_A_COLLECTION = 20_000  # at Python's 700, imports and play keep the collector busy for nothing
_FULL = errno.ENOSPC, errno.EDQUOT, errno.EFBIG

_PURPOSE = "Run BotPrize-style tournaments: bots and judges fight, and judge one another as human or bot."
_COMMANDS = {
    "run": ("tourney.cli.run:run", "Play a tournament."),
    "resume": ("tourney.cli.resume:resume", "Go on with a tournament that was stopped."),
    "compare": ("tourney.cli.compare:compare", "Duel two bots until a sequential test decides."),
    "score": ("tourney.cli.score:score", "Score tournament files or BotPrize vote logs."),
    "report": ("tourney.cli.report:report", "Write the results as one HTML page."),
    "replay": ("tourney.cli.replay:replay", "Watch recorded rounds, or judge clips of them."),
    "plan": ("tourney.cli.plan:plan", "Work out how many judges and rounds a precision needs."),
    "export": ("tourney.cli.export:export", "Write a tournament's tables as CSV files."),
    "merge": ("tourney.cli.merge:merge", "Add a BotPrize mod's vote log to a tournament file."),
    "forget": ("tourney.cli.forget:forget", "Remove a person from tournament files and the library."),
    "doctor": ("tourney.cli.doctor:doctor", "Check a GameBots2004 server before a tournament."),
    "arena": ("tourney.cli.arena:arena", "Serve the arena's GameBots ports."),
    "bot": ("tourney.cli.bot:app", "List, start and check bots."),
    "map": ("tourney.cli.map:app", "List, draw, check, build and import maps."),
    "judge": ("tourney.cli.judge:app", "Keep known players, fit and test the judges, and test movement."),
}
# A bot's own commands are a cyclopts App under this entry point. Ours register in the same way.
for plugin in entry_points(group="tourney.commands"):
    _COMMANDS.setdefault(plugin.name, (plugin.value, f"Commands of the bot {plugin.name}."))


def main(arguments: list[str] | None = None) -> int:
    gc.set_threshold(_OBJECTS_A_COLLECTION)
    try:
        status = _run_command(arguments)
        if sys.stdout:
            sys.stdout.flush()  # at the exit it would be too late to say that this failed
    except* OSError as errors:
        status = _report_refusal(errors)
    return status


def _run_command(arguments: list[str] | None) -> int:
    if (sys.argv[1:] if arguments is None else arguments) in ([], ["--help"], ["-h"]):
        atexit.register(gc.freeze)  # the last collections would take a tenth of the time
        _list_commands()
        return 0

    from cyclopts import App, CycloptsError

    app = App(
        name="tourney",
        help=_PURPOSE,
        help_format="markdown",
        version=lambda: version("tourney"),
        result_action="return_value",
        suppress_keyboard_interrupt=False,
    )
    for name, (source, purpose) in _COMMANDS.items():
        app.command(source, name=name, help=purpose)
    try:
        return app(arguments, exit_on_error=False, print_error=False) or 0
    except (InputError, CycloptsError) as error:
        _complain(str(error))
        return 2
    except KeyboardInterrupt:
        return 130


def _report_refusal(error: BaseException) -> int:
    """The system has refused something that no command expects it to, such as the output to a full disk."""
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    assert isinstance(error, OSError)
    if error.filename:
        _complain(f"cannot use {error.filename}: {error.strerror}")
    elif error.errno in _FULL:
        _complain(f"cannot write the output: {error.strerror}")
    elif not isinstance(error, BrokenPipeError):  # as from `| head`, which has had enough
        _complain(error.strerror or str(error))
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:  # or Python would try again at the exit, and complain
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    return 1


def _complain(message: str) -> None:
    with suppress(OSError):
        print("tourney:", "".join(c if c.isprintable() or c == "\n" else "?" for c in message), file=sys.stderr)


def _list_commands() -> None:
    """As cyclopts would, which takes as long to import as all the rest."""
    from rich.console import Console
    from rich.panel import Panel
    from rich.table import Table

    table = Table.grid(padding=(0, 2))
    table.add_column(style="cyan", no_wrap=True)
    for name, (_, purpose) in sorted(_COMMANDS.items()):
        table.add_row(name, purpose)
    table.add_row("--help (-h)", "Display this message and exit.")
    table.add_row("--version", "Display application version.")
    console = Console(markup=False, emoji=False, highlight=False)
    console.print("Usage: tourney COMMAND\n", style="bold")
    console.print(f"{_PURPOSE}\n")
    console.print(Panel(table, title="Commands", title_align="left"))
