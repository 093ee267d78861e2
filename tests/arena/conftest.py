import pytest

from tests.support.arena.rig import Rig


@pytest.fixture
def rig():
    return Rig()
