import pytest

from tests.support.tournaments import play, seat
from tourney.agent import Bot
from tourney.record.reader import TournamentReader


class Clock(Bot):
    """Crashes once, 20 s before the end if its count is right, and keeps the first and last count of its next run."""

    def __init__(self):
        self.counts = []

    def think(self):
        self.counts.append(self.world.time_left)
        if self.counts[0] > 20 >= self.counts[-1]:
            raise RuntimeError("as planned")

    def save(self):
        return self.counts[0], self.counts[-1]


def test_a_bot_knows_the_time_left_also_after_a_restart(tmp_path):
    play(tmp_path / "t.db", [seat("clock", Clock), seat("other")], minutes=0.5)
    with TournamentReader(tmp_path / "t.db") as file:
        (fault,), (first, last) = file.faults(file.rounds[0]), file.learned(file.rounds[0])["clock"]
    assert fault.t == pytest.approx(33 - 20, abs=2)
    assert (first, last) == pytest.approx((18.75, 0), abs=0.5)
