"""`tourney map`"""

import os
from pathlib import Path

from cyclopts import App
from rich.console import Console
from rich.table import Table
from rich.text import Text

from tourney.arena.maps.catalogue import ROTATION, load_map, shipped_maps
from tourney.arena.maps.file import map_text
from tourney.arena.maps.legend import summary
from tourney.arena.maps.model import Map
from tourney.errors import InputError
from tourney.terminal.text import say

app = App(name="map", help="List, draw, check and build maps.")

_PIPED_ROWS = 48


@app.command(name="list")
def list_maps() -> None:
    """List the maps that come with tourney."""
    table = Table("Map", "Players", "Rotation", "Design", box=None, pad_edge=False)
    for level in map(load_map, shipped_maps()):
        players = f"{level.players[0]}-{level.players[1]}"
        table.add_row(level.name, players, "yes" if level.name in ROTATION else "no", Text(level.description))
    Console().print(table)


@app.command
def show(map: str, /, *, out: Path | None = None) -> None:
    """Draw a map in the terminal, or as a picture.

    Parameters
    ----------
    map
        The name of a map that comes with tourney, or a map file.
    out
        A new .png or .svg file, for a cutaway view and a plan of each storey with its navigation graph.
    """
    level = load_map(map)
    if out is None:
        _print_plan(level)
        return
    if out.suffix.lower() not in (".png", ".svg"):
        raise InputError(f"--out must end in .png or .svg, not {out.name!r}")
    _refuse_unusable(out)
    from tourney.arena.maps.picture import draw_picture

    _write_new(out, draw_picture(level, out.suffix.lower()[1:]))


@app.command
def check(*maps: str) -> int:
    """Walk every link of a map, and look for leaks, traps and items out of reach. Exits with 1 if it finds any.

    Parameters
    ----------
    maps
        Names or map files. With none, all the maps that come with tourney.
    """
    levels = [load_map(name) for name in maps or shipped_maps()]
    verdicts = [_report(level) for level in levels]
    return 0 if all(verdicts) else 1


@app.command
def build(blueprint: Path, /, *, out: Path) -> int:
    """Make a map from a blueprint, generate its navigation graph and check it. Exits with 1 if it has faults.

    Parameters
    ----------
    blueprint
        A TOML file, as docs/maps.md describes.
    out
        The new map file. A map with faults is written too, so that `tourney map show` can draw it.
    """
    if out.suffix.lower() == ".toml":
        raise InputError("--out cannot end in .toml, which marks a blueprint: end it in .json")
    _refuse_unusable(out)
    from tourney.arena.maps.building import build_map

    level = build_map(blueprint)
    sound = _report(level)
    _write_new(out, map_text(level).encode())
    return 0 if sound else 1


def _print_plan(level: Map) -> None:
    from tourney.arena.maps.plan import draw_plan

    console = Console()
    heading = Text.assemble((level.name, "bold"), f": {summary(level)}").wrap(console, console.width)
    rows = console.height - len(heading) - 1 if console.is_terminal else _PIPED_ROWS
    for line in (*heading, *draw_plan(level, console.width, rows)):
        console.print(line)


def _report(level: Map) -> bool:
    from tourney.arena.maps.checking import check_map

    findings = check_map(level)
    verdict = f"{len(findings)} fault{'s' * (len(findings) > 1)}" if findings else "ok"
    print(f"{level.name}: {verdict} ({summary(level)})", *findings, sep="\n  ", flush=True)
    return not findings


def _refuse_unusable(out: Path) -> None:
    if os.path.lexists(out):
        raise InputError(f"{out} exists already, and tourney overwrites nothing: choose another --out")
    if not os.path.isdir(out.parent):
        raise InputError(f"cannot write {out}: there is no folder {out.parent}")


def _write_new(out: Path, content: bytes) -> None:
    try:
        with out.open("xb") as file:
            file.write(content)
    except OSError as error:
        raise InputError(f"cannot write {out}: {error.strerror}") from error
    say(Console(), f"Wrote {out}")
