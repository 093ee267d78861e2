"""Finds a map by its name or path."""

import os
from importlib.resources import files
from pathlib import Path

from tourney.arena.maps.file import MAX_BYTES, parse_map
from tourney.arena.maps.model import Map
from tourney.errors import InputError, unknown
from tourney.files.text import read_text

ROTATION = ("DM-Kiln", "DM-Cloister", "DM-Spillway", "DM-Trefoil", "DM-Freight", "DM-Ziggurat")
_PACKAGE = "tourney_data.maps"


def shipped_maps() -> list[str]:
    return sorted(file.name.removesuffix(".json") for file in files(_PACKAGE).iterdir() if file.name.endswith(".json"))


def load_map(name_or_path: str) -> Map:
    """A shipped map, named in any letter case with or without `DM-`, or the map in a file."""
    shipped = shipped_maps()
    for name in shipped:
        if name_or_path.lower() in (name.lower(), name.lower().removeprefix("dm-")):
            return parse_map((files(_PACKAGE) / f"{name}.json").read_text(encoding="utf-8"), name)
    if not any(mark in name_or_path for mark in "./\\") and not os.path.isfile(name_or_path):
        raise unknown("map", name_or_path, shipped)
    path = Path(name_or_path)
    if path.suffix.lower() == ".toml":
        raise InputError(f"{path} is a blueprint: make a map of it with `tourney map build`")
    return parse_map(read_text(path, MAX_BYTES), str(path))
