from collections import Counter
from importlib.resources import files
from pathlib import Path

import numpy as np
import pytest

from tests.support.maps.small_maps import every_map
from tourney.arena.maps.catalogue import ROTATION, load_map, shipped_maps
from tourney.cli import main
from tourney.maptools.blueprints.build import build_map
from tourney.maptools.blueprints.csg import bounds

WEAPONS = ["bio-rifle", "shock-rifle", "link-gun", "minigun", "flak-cannon", "rocket-launcher", "lightning-gun"]


def share_matched(rows, others):
    """Of the larger table, the share of rows that the other has too."""
    gaps = abs(np.array(rows)[:, None] - np.array(others)[None]).max(axis=2)
    return min((gaps.min(axis=axis) < 1.5).mean() for axis in (0, 1))


def test_the_rotation_is_every_map_but_the_duel_ones():
    assert sorted([*ROTATION, "DM-Hollow", "DM-Warren"]) == shipped_maps()


@pytest.mark.slow
def test_every_shipped_map_passes_the_check(capsys):
    assert main(["map", "check"]) == 0
    assert capsys.readouterr().out.count(": ok") == 8


@pytest.mark.parametrize("name", every_map())
def test_a_map_is_what_its_blueprint_builds(name):
    shipped, built = load_map(name), build_map(Path(str(files("tourney_data.maps") / f"{name}.toml")))
    assert (name, shipped.description, shipped.players) == (built.name, built.description, built.players)
    assert [item.kind for item in shipped.items] == [item.kind for item in built.items]

    def tables(level):
        places = [node.place for node in level.nodes]
        yield 1, [(*bounds(solid), 9 * sum(solid.material.encode())) for solid in level.solids]
        yield 1, [(*start.place, start.yaw) for start in level.starts]
        yield 1, [item.place for item in level.items] + [row for pad in level.pads for row in (pad.place, pad.velocity)]
        # On another machine a link test that only just passes may only just fail.
        yield 0.9, [(*places[link.start], *places[link.end]) for link in level.links]

    for (least, old), (_, new) in zip(tables(shipped), tables(built), strict=True):
        assert share_matched(old, new) >= least, "rebuild it as data/maps/README.md says"


@pytest.mark.parametrize("name", shipped_maps())
def test_a_map_has_what_its_players_need(name):
    level = load_map(name)
    kinds = Counter(item.kind for item in level.items)
    assert all(kinds[weapon] and kinds[f"{weapon.partition('-')[0]}-ammo"] for weapon in WEAPONS)
    assert all(kinds[kind] for kind in ("health", "vial", "adrenaline", "shield"))
    assert len(level.starts) >= level.players[1] + 2
    assert len(level.nodes) <= 300
    assert 4 <= len(level.links) / len(level.nodes) <= 7
