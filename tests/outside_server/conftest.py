import pytest

from tourney.supervisor.outside import arrivals


@pytest.fixture(scope="module", autouse=True)
def brisk_arrivals():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(arrivals, "_LONGEST_PAUSE", 0.05)
        yield
