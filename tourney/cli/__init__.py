"""The command line. Each command is imported only when it is run, so that help is quick."""

import atexit
import gc
import sys
from importlib.metadata import entry_points, version

from cyclopts import App, CycloptsError

from tourney.errors import InputError

_OBJECTS_A_COLLECTION = 20_000  # at Python's 700, imports and play keep the collector busy for nothing

app = App(
    name="tourney",
    help="Run BotPrize-style tournaments: bots and judges fight, and judge one another as human or bot.",
    version=lambda: version("tourney"),
    result_action="return_value",
    suppress_keyboard_interrupt=False,
)
app.command("tourney.cli.run:run", name="run", help="Play a tournament.")
app.command("tourney.cli.resume:resume", name="resume", help="Go on with a tournament that was stopped.")
app.command("tourney.cli.compare:compare", name="compare", help="Duel two bots until a sequential test decides.")
app.command("tourney.cli.score:score", name="score", help="Score tournament files or BotPrize vote logs.")
app.command("tourney.cli.report:report", name="report", help="Write the results as one HTML page.")
app.command("tourney.cli.replay:replay", name="replay", help="Watch recorded rounds, or judge clips of them.")
app.command("tourney.cli.plan:plan", name="plan", help="Work out how many judges and rounds a precision needs.")
app.command("tourney.cli.export:export", name="export", help="Write a tournament's tables as CSV files.")
app.command("tourney.cli.merge:merge", name="merge", help="Add a BotPrize mod's vote log to a tournament file.")
app.command("tourney.cli.forget:forget", name="forget", help="Remove a person from tournament files and the library.")
app.command("tourney.cli.doctor:doctor", name="doctor", help="Check a GameBots2004 server before a tournament.")
app.command("tourney.cli.arena:arena", name="arena", help="Serve the arena's GameBots ports.")
app.command("tourney.cli.bot:app", name="bot", help="List, start and check bots.")
app.command("tourney.cli.map:app", name="map", help="List, draw, check, build and import maps.")
app.command("tourney.cli.judge:app", name="judge", help="Keep and test the library of known players.")
# A bot's own commands are a cyclopts App under this entry point. Ours register in the same way.
for plugin in entry_points(group="tourney.commands"):
    if plugin.name not in app:
        app.command(plugin.value, name=plugin.name, help=f"Commands of the bot {plugin.name}.")


def main(arguments: list[str] | None = None) -> int:
    gc.set_threshold(_OBJECTS_A_COLLECTION)
    # Markdown takes a fifth of the time that the list of commands does, and that list has none.
    listing = (sys.argv[1:] if arguments is None else arguments) in ([], ["--help"], ["-h"])
    app.help_format = "plaintext" if listing else "markdown"
    if listing:
        atexit.register(gc.freeze)  # the last collections would take another tenth
    try:
        return app(arguments, exit_on_error=False, print_error=False) or 0
    except (InputError, CycloptsError) as error:
        message = "".join(c if c.isprintable() or c == "\n" else "?" for c in str(error))
        print(f"tourney: {message}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
