"""The command line: one module for each command, imported only when it is run, so that help is quick.

A tournament's settings are not defined here. Each one's name, type, default, limits and help text are a field of
`Settings` in `tourney/supervisor/settings.py`, and `shared/options.py` turns those fields into flags. Any other flag is
a parameter of its command's function. Read `run.py` first. `main`, below, finds the command and reports its errors.
"""

import atexit
import errno
import gc
import os
import sys
from contextlib import suppress
from importlib.metadata import entry_points, version

from cyclopts import App, CycloptsError

from tourney.errors import InputError
from tourney.processes.garbage import GC_THRESHOLD

_FULL = errno.ENOSPC, errno.EDQUOT, errno.EFBIG

_PURPOSE = "Run BotPrize-style tournaments: bots and judges fight, and judge one another as human or bot."
_COMMANDS = {
    "run": ("tourney.cli.run:run", "Play a tournament."),
    "resume": ("tourney.cli.resume:resume", "Go on with a tournament that was stopped."),
    "compare": ("tourney.cli.compare:compare", "Duel two bots until it is clear which is the stronger."),
    "score": ("tourney.cli.score:score", "Score tournament files or BotPrize vote logs."),
    "report": ("tourney.cli.report:report", "Write the results as one HTML page."),
    "replay": ("tourney.cli.replay:replay", "Watch recorded rounds, or judge clips of them."),
    "study": ("tourney.cli.study:app", "Have participants from a panel judge clips over the internet."),
    "video": ("tourney.cli.video:video", "Write a round, a player or a study's clips as MP4 video."),
    "plan": ("tourney.cli.plan:plan", "Work out how many judges and rounds you need."),
    "export": ("tourney.cli.export:export", "Write tournaments' tables as CSV files."),
    "merge": ("tourney.cli.merge:merge", "Add a BotPrize mod's vote log to a tournament file."),
    "forget": ("tourney.cli.forget:forget", "Remove a person's data from tournament files and the library."),
    "doctor": ("tourney.cli.doctor:doctor", "Check a GameBots2004 server before a tournament."),
    "arena": ("tourney.cli.arena:arena", "Run tourney's own game alone, as a GameBots2004 server."),
    "bot": ("tourney.cli.bot:app", "List, start and check bots."),
    "map": ("tourney.cli.map:app", "List, draw, check, build and import maps."),
    "judge": ("tourney.cli.judge:app", "Train and test the programs that tell humans from bots."),
}
# A bot's own commands are a cyclopts App under this entry point. Ours register in the same way.
for plugin in entry_points(group="tourney.commands"):
    _COMMANDS.setdefault(plugin.name, (plugin.value, f"Commands of the bot {plugin.name}."))


def main(arguments: list[str] | None = None) -> int:
    gc.set_threshold(GC_THRESHOLD)
    try:
        status = _run_command(arguments)
        if sys.stdout:
            sys.stdout.flush()  # at the exit it would be too late to say that this failed
    except* OSError as errors:
        status = _report_os_error(errors)
    return status


def _run_command(arguments: list[str] | None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    lists_commands = arguments in ([], ["--help"], ["-h"])
    if lists_commands:
        atexit.register(gc.freeze)  # garbage collection at exit would take a tenth of the time
    app = App(
        name="tourney",
        help=_PURPOSE,
        help_format="plaintext" if lists_commands else "markdown",  # the markdown parser is slow to import
        version=lambda: version("tourney"),
        result_action="return_value",
        suppress_keyboard_interrupt=False,
    )
    for name, (source, purpose) in _COMMANDS.items():
        # With `help`, cyclopts lists a command without importing it, but also shows that in place of its docstring.
        app.command(source, name=name, help=None if arguments[:1] == [name] else purpose)
    try:
        return app(arguments, exit_on_error=False, print_error=False) or 0
    except (InputError, CycloptsError) as error:
        _print_error(str(error))
        return 2
    except KeyboardInterrupt:
        return 130


def _report_os_error(error: BaseException) -> int:
    """The system has refused something that no command expects it to, such as the output to a full disk."""
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    assert isinstance(error, OSError)
    if error.filename:
        _print_error(f"cannot use {error.filename}: {error.strerror}")
    elif error.errno in _FULL:
        _print_error(f"cannot write the output: {error.strerror}")
    elif not isinstance(error, BrokenPipeError):  # as from `| head`, which has had enough
        _print_error(error.strerror or str(error))
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:  # or Python would try again at the exit, and complain
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    return 1


def _print_error(message: str) -> None:
    with suppress(OSError):
        print("tourney:", "".join(c if c.isprintable() or c == "\n" else "?" for c in message), file=sys.stderr)
