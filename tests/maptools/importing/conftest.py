import pytest

from tests.support.maps.depot import run_import
from tourney.arena.maps.catalogue import load_map


@pytest.fixture(scope="session")
def imported(tmp_path_factory):
    """The depot's map file, and what its import printed."""
    path = tmp_path_factory.mktemp("depot") / "depot.json"
    status, said = run_import(path, "--items", "weapons=1, ammo=1, vial=3, super-shield=1, health=1")
    assert status == 0, said
    return path, said


@pytest.fixture(scope="session")
def depot(imported):
    return load_map(str(imported[0]))
