import pytest

from tourney.supervisor.venues.ut2004 import join_order


@pytest.fixture(scope="module", autouse=True)
def brisk_arrivals():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(join_order, "_LONGEST_PAUSE", 0.05)
        yield
