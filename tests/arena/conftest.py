import pytest
from arena.rig import Rig


@pytest.fixture
def rig():
    return Rig()
