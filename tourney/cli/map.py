"""`tourney map`"""

import csv
import io
import os
from pathlib import Path
from typing import Annotated

from cyclopts import App, Parameter
from rich.console import Console
from rich.table import Table
from rich.text import Text

from tourney.arena.maps.catalogue import ROTATION, load_map, shipped_maps
from tourney.arena.maps.file import map_text
from tourney.arena.maps.model import Map
from tourney.cli.shared.options import NO_FLAGS, Flags, flags_from
from tourney.errors import InputError
from tourney.maptools.drawing.legend import summary
from tourney.plurals import count
from tourney.supervisor.settings import SERVER_GROUP, Settings, load_settings
from tourney.terminal.narrow_tables import print_table
from tourney.terminal.text import say

app = App(name="map", help="List, draw, check, build and import maps.")

_PIPED_ROWS = 48


@app.command(name="list")
def list_maps() -> None:
    """List the maps that come with tourney."""
    table = Table("Map", "Players", "Rotation", "Design", box=None, pad_edge=False)
    for level in map(load_map, shipped_maps()):
        players = f"{level.players[0]}-{level.players[1]}"
        table.add_row(level.name, players, "yes" if level.name in ROTATION else "no", Text(level.description))
    print_table(Console(), table)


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
    from tourney.maptools.drawing.picture import draw_picture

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
        A TOML file, as docs/reference/map-files.md describes.
    out
        The new map file. A map with faults is written too, so that `tourney map show` can draw it.
    """
    _refuse_as_map_file(out)
    from tourney.maptools.blueprints.build import build_map

    level = build_map(blueprint)
    sound = _report(level)
    _write_new(out, map_text(level).encode())
    return 0 if sound else 1


@app.command(name="import")
def import_(
    navmesh: Path, /, *, navpoints: Path, out: Path, links: Path | None = None, items: str | None = None
) -> int:
    """Make a map from a real one's navmesh, say what was guessed, and check it. Exits with 1 if it has faults.

    Parameters
    ----------
    navmesh
        Pogamut's .navmesh file of the map.
    navpoints
        A CSV file with the columns id, x, y and z, such as `tourney map capture` writes.
    out
        The new map file. A map with faults is written too, so that `tourney map show` can draw it.
    links
        A CSV file with the columns from and to. They make the floors and ceilings truer.
    items
        Totals for the spots whose items are not given, such as weapons=7,ammo=13,health=2,vial=8,shield=1.
    """
    _refuse_as_map_file(out)
    from tourney.maptools.importing.build import import_map
    from tourney.maptools.importing.csv_points import read_links, read_points
    from tourney.maptools.importing.item_guesses import parse_totals
    from tourney.maptools.importing.navmesh import read_navmesh
    from tourney.maptools.importing.source import MapSource, map_name

    totals = None if items is None else parse_totals(items)
    mesh, points = read_navmesh(navmesh), read_points(navpoints)
    source = MapSource(mesh, points, read_links(links, points) if links else ())
    try:
        level, guesses = import_map(map_name(max(point.map for point in points) or navmesh.stem), source, totals)
    except InputError as error:
        raise InputError(f"cannot import {navmesh} with {navpoints}: {error}") from None
    console = Console()
    for guess in guesses:
        say(console, guess)
    sound = _report(level)
    _write_new(out, map_text(level).encode())
    return 0 if sound else 1


@app.command
@flags_from(Settings, "server_ports", "password")
def capture(
    *, server: Annotated[str, Parameter(group=SERVER_GROUP)], flags: Flags = NO_FLAGS, out: Path = Path()
) -> None:
    """Save the navigation points, items and links of the map that a GameBots2004 server has loaded.

    Parameters
    ----------
    server
        The host on which it runs.
    out
        The folder for MAP.navpoints.csv and MAP.links.csv, which `tourney map import` takes.
    """
    import trio

    from tourney.files.csv_tables import inert
    from tourney.supervisor.venues.client import ServerAddress
    from tourney.supervisor.venues.ut2004.capture import capture_map

    settings, _ = load_settings(None, {**flags, "server": server})
    address = ServerAddress.checked(server, settings.server_ports, settings.password)
    if not os.path.isdir(out):
        raise InputError(f"--out must be a folder, and there is no folder {out}")
    found = trio.run(capture_map, address)
    tables = {out / f"{found.map}.navpoints.csv": found.points, out / f"{found.map}.links.csv": found.links}
    for path in tables:
        _refuse_unusable(path)
    print(f"{found.map}: {len(found.points) - 1:,} points, {found.items:,} items, {len(found.links) - 1:,} links")
    for path, rows in tables.items():
        text = io.StringIO()
        csv.writer(text).writerows([inert(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
        _write_new(path, text.getvalue().encode())


def _print_plan(level: Map) -> None:
    from tourney.maptools.drawing.ascii_plan import draw_plan

    console = Console()
    heading = Text.assemble((level.name, "bold"), f": {summary(level)}").wrap(console, console.width)
    rows = console.height - len(heading) - 1 if console.is_terminal else _PIPED_ROWS
    for line in (*heading, *draw_plan(level, console.width, rows)):
        console.print(line)


def _report(level: Map) -> bool:
    from tourney.maptools.navigation.checking import check_map

    findings = check_map(level)
    verdict = count(len(findings), "fault") if findings else "ok"
    print(f"{level.name}: {verdict} ({summary(level)})", *findings, sep="\n  ", flush=True)
    return not findings


def _refuse_as_map_file(out: Path) -> None:
    if out.suffix.lower() == ".toml":
        raise InputError("--out cannot end in .toml, which marks a blueprint: end it in .json")
    _refuse_unusable(out)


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
