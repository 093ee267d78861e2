import attrs
import pytest

from tests.support.movement.walkers import as_stored, walk


@pytest.mark.parametrize(("column", "leap", "parts"), [("t", 1, 2), ("x", 400, 2), ("z", 400, 2), ("t", 0.3, 1)])
def test_a_gap_or_a_teleport_ends_a_stretch(column, leap, parts):
    whole = walk(10)
    broken = attrs.evolve(whole, **{column: getattr(whole, column) + leap * (whole.t > 4)})
    assert len(broken.stretches(4)) == parts
    assert len(broken.stretches(4, shortest=5)) == 1


def test_a_long_fall_does_not():
    assert len(as_stored(walk(3, z=lambda t: -2500 * t), rate=4).stretches(4)) == 1
