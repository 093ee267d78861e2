"""The import from end to end."""

from collections.abc import Mapping

from attrs import evolve

from tourney.arena.maps.model import Map, Solid
from tourney.arena.maps.validation import validate, validate_without_graph
from tourney.maptools.importing.geometry.ceilings import ceilings_of
from tourney.maptools.importing.geometry.floors import lay_floors
from tourney.maptools.importing.geometry.layout import FloorLayout
from tourney.maptools.importing.geometry.ledges import open_ledges
from tourney.maptools.importing.geometry.pits import fill_nooks, fill_pit, pits
from tourney.maptools.importing.geometry.solids import build_solids
from tourney.maptools.importing.geometry.upper_walls import upper_walls
from tourney.maptools.importing.graph import ImportedGraph
from tourney.maptools.importing.naming import with_real_points
from tourney.maptools.importing.notes import import_notes
from tourney.maptools.importing.placement import PlacedPoints, choose_items, place_points
from tourney.maptools.importing.source import MapSource
from tourney.maptools.navigation.checking import traps
from tourney.maptools.navigation.floor_samples import FloorSamples
from tourney.maptools.navigation.link_tests import LinkTester

_ROUNDS = 4
_SMALL_PIT = 60  # samples of floor; a larger one gets a pad


def import_map(name: str, source: MapSource, totals: Mapping[str, int] | None = None) -> tuple[Map, list[str]]:
    """The map, and what was guessed. Whether it plays well is for `check_map` to say."""
    kinds = choose_items(source, totals)
    layout = lay_floors(source)
    open_ledges(layout)
    ceilings = ceilings_of(layout)
    solids = (*build_solids(layout.grid, ceilings), *upper_walls(layout, ceilings))
    bare = Map(name, solids, (), description="Imported from a navmesh: its walls and ceilings are guesses.")
    bare = evolve(bare, solids=solids + _small_pits(place_points(bare, layout, kinds).level))
    for remaining in reversed(range(_ROUNDS)):
        placed = place_points(bare, layout, kinds)
        level, fillers = _add_graph(layout, placed)
        if not fillers or not remaining:
            break
        bare = evolve(bare, solids=bare.solids + fillers)
    level = evolve(level, players=(2, max(2, min(len(level.starts), 16))))
    validate(level)
    return level, list(import_notes(layout, kinds, placed, level, len(level.solids) - len(solids)))


def _small_pits(level: Map) -> tuple[Solid, ...]:
    validate_without_graph(level)
    samples = FloorSamples(level, LinkTester(level))
    marked = {samples.cell_at(item.place) for item in level.items}
    small = (pit for pit in pits(samples, traps(level, samples)) if len(pit) < _SMALL_PIT and marked.isdisjoint(pit))
    return tuple(filler for pit in small for filler in fill_pit(samples, pit))


def _add_graph(layout: FloorLayout, placed: PlacedPoints) -> tuple[Map, tuple[Solid, ...]]:
    """The map with its graph, and the solids that it still needs."""
    builder = ImportedGraph(placed.level, placed.path_nodes, placed.landings, placed.lift_exits)
    builder.build()
    builder.join_up()
    lost = builder.add_missing_nodes()
    places = placed.places
    builder.add_source_links((places[a], places[b]) for a, b in layout.links if a in places and b in places)
    level, samples = with_real_points(builder.finished(), layout.source, places), builder.samples
    trapped = traps(level, samples)
    fillers = [filler for pit in pits(samples, trapped) for filler in fill_pit(samples, pit)]
    return level, (*fillers, *fill_nooks(cell for cell in lost if cell not in trapped))
