import numpy as np
import pytest
from pytest import approx as about  # noqa: PT013

from tests.support.arena.rig import WEST, Rig
from tests.support.maps.small_maps import box, hall
from tourney.gamedata.weapons import Weapon as W


def errors(init, shots=300):
    """The yaw error of shock beams that a standing bot fires at a point, and how far they stray in height."""
    rig = Rig(recording=True)
    bot = rig.bot(more=f"{init}")
    bot.arm(W.SHOCK_RIFLE)
    bot.state["ammo"][W.SHOCK_RIFLE] = shots
    bot.send("CONF {SynchronousOff True}", "SHOOT {Location 500,0,82}")
    rig.run(0.7 * shots)
    beams = rig.match.dispatcher.take_journal().tracks["shots"]
    return np.arctan2(beams["end_y"], beams["end_x"]) / (2 * np.pi) * 65536, np.ptp(beams["end_z"])


@pytest.mark.parametrize(
    ("init", "factor", "standing"),
    [
        ("{DesiredSkill 1}", 2.445, 0.7),
        ("{DesiredSkill 3}", 1.685, 0.7),
        ("{DesiredSkill 5}", 0.925, 0.525),
        ("{DesiredSkill 5} {DesiredAccuracy 0.01}", 1.30, 0.525),
        ("", 0.165, 0.525),
        ("{DesiredSkill 0} {DesiredAccuracy 0}", 0.165, 0.525),
        ("{DesiredSkill 8} {DesiredAccuracy 2}", 0.165, 0.525),
    ],
)
def test_the_error_is_in_yaw_only_and_shrinks_with_skill(init, factor, standing):
    yaws, height = errors(init)
    assert np.abs(yaws).mean() == about(700 * factor * standing / 2, rel=0.12)
    assert height < 0.01


def hits(weapon, init="", runs=False, distance=1200, alt=False, seconds=12):
    rig = Rig(hall(size=8000))
    shooter, target = rig.bot(more=init), rig.bot(distance, -1000 * runs, yaw=16384)
    rig.run(2)
    shooter.arm(weapon)
    target.state["health"] = 100_000
    shooter.send(f"SHOOT {{Target {target.id}}} {{Alt {alt}}}")
    for second in range(seconds):
        way = 3000 if second // 4 % 2 == 0 else -3000
        target.send(f"MOVE {{FirstLocation {distance},{way * runs},44}}")
        rig.run(1)
    return len(target.damage())


def test_skill_and_a_still_target_bring_hits():
    poor, fair, good = (hits(W.MINIGUN, f"{{DesiredSkill {skill}}}", runs=True, alt=True) for skill in (1, 5, 7))
    assert poor < fair < good / 2
    assert 2 * fair < hits(W.MINIGUN, "{DesiredSkill 5}", alt=True)


def test_projectiles_lead_a_runner_only_if_asked_to():
    assert hits(W.LINK_GUN, "{ShouldLeadTarget True}", runs=True) > 3 + 3 * hits(W.LINK_GUN, runs=True)


@pytest.mark.parametrize(("weapon", "alt", "distance"), [(W.BIO_RIFLE, False, 1500), (W.FLAK_CANNON, True, 1000)])
def test_lobbed_shots_get_their_arc(weapon, alt, distance):
    assert hits(weapon, alt=alt, distance=distance, seconds=2) > 0


def test_a_target_behind_is_turned_to_before_it_can_be_hit(rig):
    shooter, target = rig.bot(yaw=WEST), rig.bot(500)
    rig.run(2)
    shooter.send(f"SHOOT {{Target {target.id}}}")
    assert 0.45 < rig.until(lambda: target.health < 100) < 1


def test_a_target_is_tracked_only_while_in_sight():
    rig = Rig(hall(box(400, 200, 0, 420, 3000, 500)))
    shooter, target = rig.duel(800)
    shooter.send(f"TURNTO {{Target {target.id}}}")
    target.send("MOVE {FirstLocation 800,2000,44}")
    rig.run(5)
    assert shooter.yaw == about(np.arctan2(200, 420) / (2 * np.pi) * 65536, abs=600)
