"""Compiles a blueprint into a map."""

from pathlib import Path

from tourney.arena.maps.model import Map
from tourney.arena.maps.validation import validate, validate_without_graph
from tourney.errors import InputError
from tourney.files.validation import read_toml, structure
from tourney.maptools.blueprints.blueprint import Blueprint
from tourney.maptools.blueprints.placement import place_objects
from tourney.maptools.blueprints.solids import build_solids
from tourney.maptools.navigation.graph import with_graph


def build_map(path: Path) -> Map:
    """The map that a blueprint file describes, graph included. Whether it plays well is for `check_map` to say."""
    content = read_toml(path)
    try:
        blueprint = structure(content, Blueprint)
        solids = build_solids(blueprint)
        bare = Map(blueprint.name, solids, (), description=blueprint.description, players=blueprint.players)
        level, wanted_nodes, lift_exits = place_objects(bare, blueprint)
        validate_without_graph(level)
        level = with_graph(level, wanted_nodes, lift_exits)
        validate(level)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    return level
