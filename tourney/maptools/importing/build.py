"""The import from end to end."""

from collections.abc import Mapping

from attrs import evolve

from tourney.arena.maps.model import Map, Solid
from tourney.arena.maps.validation import validate, validate_without_graph
from tourney.maptools.importing.ceilings import ceilings_of
from tourney.maptools.importing.floors import lay_floors
from tourney.maptools.importing.graph import ImportedGraph
from tourney.maptools.importing.grid import FloorLayout
from tourney.maptools.importing.ledges import open_ledges
from tourney.maptools.importing.notes import guesses
from tourney.maptools.importing.pits import fill_nooks, fill_pit, pits
from tourney.maptools.importing.placement import PlacedPoints, choose_items, furnish
from tourney.maptools.importing.solids import cast_solids
from tourney.maptools.importing.source import MapSource
from tourney.maptools.navigation.checking import traps
from tourney.maptools.navigation.floor_samples import FloorSamples
from tourney.maptools.navigation.link_tests import LinkTester

_ROUNDS = 4
_SMALL_PIT = 60  # samples of floor; a larger one gets a pad


def import_map(name: str, source: MapSource, totals: Mapping[str, int] | None = None) -> tuple[Map, list[str]]:
    """The map, and what was guessed. Whether it plays well is for `check_map` to say."""
    kinds = choose_items(source, totals)
    site = lay_floors(source)
    open_ledges(site)
    solids = cast_solids(site.ground, ceilings_of(site))
    shell = Map(name, solids, (), description="Imported from a navmesh: its walls and ceilings are guesses.")
    shell = evolve(shell, solids=solids + _small_pits(furnish(shell, site, kinds).level))
    for remaining in reversed(range(_ROUNDS)):
        furniture = furnish(shell, site, kinds)
        level, plugs = _wire(site, furniture)
        if not plugs or not remaining:
            break
        shell = evolve(shell, solids=shell.solids + plugs)
    level = evolve(level, players=(2, max(2, min(len(level.starts), 16))))
    validate(level)
    return level, list(guesses(site, kinds, furniture, level, len(level.solids) - len(solids)))


def _small_pits(level: Map) -> tuple[Solid, ...]:
    validate_without_graph(level)
    survey = FloorSamples(level, LinkTester(level))
    marked = {survey.cell_at(item.place) for item in level.items}
    small = (pit for pit in pits(survey, traps(level, survey)) if len(pit) < _SMALL_PIT and marked.isdisjoint(pit))
    return tuple(plug for pit in small for plug in fill_pit(survey, pit))


def _wire(site: FloorLayout, furniture: PlacedPoints) -> tuple[Map, tuple[Solid, ...]]:
    """The map with its graph, and the solids that it still needs."""
    wiring = ImportedGraph(furniture.level, furniture.path_nodes, furniture.landings)
    wiring.build()
    wiring.join_up()
    lost = wiring.serve_every_floor()
    places = furniture.places
    wiring.link_generously((places[a], places[b]) for a, b in site.links if a in places and b in places)
    level, survey = wiring.finished(), wiring.survey
    trapped = traps(level, survey)
    plugs = [plug for pit in pits(survey, trapped) for plug in fill_pit(survey, pit)]
    return level, (*plugs, *fill_nooks(cell for cell in lost if cell not in trapped))
