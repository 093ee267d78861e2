import pytest

from tests.support.arena.rig import Rig
from tourney.gamedata.weapons import Weapon


@pytest.mark.parametrize(("scale", "lost"), [(1, 45), (0.4, 18), (0.1, 4)])
def test_damage_is_scaled_and_rounded_down(scale, lost):
    rig = Rig(damage_scale=scale)
    shooter, target = rig.duel(120, Weapon.SHOCK_RIFLE)
    shooter.state["skill"] = 5
    shooter.fire(0.1, False, at=target)
    rig.run(0.3)
    assert 100 - target.health == lost
