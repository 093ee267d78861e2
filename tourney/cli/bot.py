"""`tourney bot`"""

import inspect

from cyclopts import App
from rich.console import Console
from rich.table import Table

from tourney.errors import InputError
from tourney.terminal.text import plain

app = App(name="bot", help="List the installed bots.")


@app.command(name="list")
def list_bots() -> None:
    """List the bots that --bots can name, with their options."""
    import attrs

    from tourney.supervisor.programs import installed, load_installed
    from tourney.supervisor.seats import Grant

    console, table = Console(), Table("Bot", "What it is", "Asks for", "Own options", box=None, pad_edge=False)
    for name in installed():
        try:
            kind = load_installed(name).kind
        except InputError as error:
            table.add_row(plain(console, name), plain(console, str(error), "red"))
            continue
        asks = Grant(kind.skill, kind.cycle, kind.refills).departures()
        cells = (
            name,
            inspect.cleandoc(kind.__doc__ or "").partition("\n")[0],
            " ".join(f"{key}={value}" for key, value in asks.items()),
            " ".join(attrs.fields_dict(kind.Options)),
        )
        table.add_row(*(plain(console, cell) for cell in cells))
    console.print(table)
