import pytest

from tests.arena.rig import Rig


@pytest.fixture
def rig():
    return Rig()
