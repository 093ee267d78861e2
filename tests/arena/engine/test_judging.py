import pytest

from tests.support.arena.rig import Rig
from tests.support.maps.small_maps import box, hall
from tourney.arena.journal import Death, PenaltyApplied, PenaltyOrder, Tagged
from tourney.gamebots import messages as m
from tourney.gamedata.weapons import Weapon as W

LINK_GUN = "CHANGEWEAPON {Id DM-Hall.LinkGun}"


def judging(level=None):
    return Rig(level, judging=True, recording=True)


def journal(rig, *kinds):
    return [entry for entry in rig.match.dispatcher.take_journal().entries if isinstance(entry, kinds)]


def tags(rig):
    return [(tag.judge, tag.target, tag.alternate) for tag in journal(rig, Tagged)]


def judge_and_target(rig, distance=500):
    judge, target = rig.duel(distance)
    judge.send(LINK_GUN)
    rig.run(1)
    return judge, target


@pytest.mark.parametrize("alt", [False, True])
def test_a_tag_is_told_to_the_judge_and_its_target_feels_nothing(alt):
    rig = judging()
    judge, target = judge_and_target(rig)
    judge.fire(alt=alt, at=target)
    rig.run(1)
    assert tags(rig) == [(0, 1, alt)]
    assert [(hit.id, hit.damage) for hit in judge.read(m.Hit)] == [(target.id, 0)]
    assert (target.damage(), target.health, target.position) == ([], 100, (500, 0, 44))


def test_both_modes_look_alike_reach_as_far_as_fast_and_never_run_dry():
    def evening(alt):
        rig = judging(hall(size=6000))
        judge, target = judge_and_target(rig, 5000)
        judge.fire(30, alt, at=target)
        shots = [(shot.type, shot.location) for shot in target.read(m.Projectile)]
        return [tag.t for tag in journal(rig, Tagged)], shots, judge.report().primary_ammo

    times, _, ammo = primary = evening(alt=False)
    assert evening(alt=True) == primary
    assert len(times) > 100
    assert ammo == 70


def test_the_gun_is_never_best_and_never_taken_up_unasked():
    rig = judging()
    bot = rig.bot()
    bot.send("CHANGEWEAPON {Id best}")
    rig.run(1)
    assert bot.weapon == W.ASSAULT_RIFLE
    bot.state["ammo"][[0, W.ASSAULT_RIFLE]] = 0, 1
    bot.fire(2)
    assert bot.weapon == W.SHIELD_GUN
    bot.send("RESPAWN", "THROW")
    rig.run(1)
    assert bot.weapon == W.SHIELD_GUN


def test_the_gun_lies_nowhere_on_the_map_and_is_neither_thrown_nor_dropped():
    rig = judging(hall(items=[("link-gun", (250, 0, 0))]))
    judge, target = judge_and_target(rig)
    assert judge.ask("THROW", "GETINVS") == [m.ItemsStart(), m.ItemsEnd()]
    judge.send("RESPAWN")
    assert target.batch(m.Item) == []


@pytest.mark.parametrize(("named", "expected"), [(True, []), (False, [(0, 2, False)])])
def test_a_bolt_with_a_named_target_tags_nobody_else(named, expected):
    rig = judging()
    judge, target = judge_and_target(rig)
    rig.bot(250)
    judge.fire(at=target if named else None)
    rig.run(1)
    assert tags(rig) == expected


@pytest.mark.parametrize("fallback", ["", "{Location 250,0,44}"])
def test_naming_a_hidden_target_fires_nothing(fallback):
    rig = judging(hall(box(400, -100, 0, 420, 100, 500)))
    judge, target = judge_and_target(rig)
    rig.bot(250)
    judge.send(f"SHOOT {{Target {target.id}}} {fallback}")
    rig.run(1)
    assert tags(rig) == []


@pytest.mark.parametrize("command", ["TURNTO {{Target {}}}", "MOVE {{FirstLocation 0,0,44}} {{FocusTarget {}}}"])
def test_looking_at_another_player_does_not_pass_the_verdict_on(command):
    rig = judging()
    judge, target = judge_and_target(rig)
    other = rig.bot(500, 300)
    judge.send(f"SHOOT {{Target {target.id}}}")
    rig.run(0.5)
    judge.send(command.format(other.id))
    rig.run(2)
    assert set(tags(rig)) == {(0, 1, False)}


def test_a_verdict_on_one_who_leaves_does_not_fall_on_the_next_to_join():
    rig = judging()
    judge, target = judge_and_target(rig, 2000)
    judge.send(f"SHOOT {{Target {target.id}}}")
    rig.run(0.5)
    target.send("QUIT")
    rig.bot(2000)
    rig.run(3)
    assert tags(rig) == []


def test_a_penalty_kills_and_changes_only_the_judges_score():
    rig = judging()
    judge, target = judge_and_target(rig)
    for _ in range(2):
        rig.match.apply_penalty(PenaltyOrder(loser=1, judge=0, points=10))
    entries = journal(rig, PenaltyApplied, Death)
    assert [entry.fatal if isinstance(entry, PenaltyApplied) else entry.killer for entry in entries] == [
        True,
        -1,
        False,
    ]
    assert (judge.score, target.score, target.deaths) == (20, 0, 1)
