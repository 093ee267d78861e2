import numpy as np
import pytest

from judging.votes import Kind, Rules
from tests.support.arena.browser_rig import BrowserRig
from tests.support.learner import lived_and_recorded, named
from tourney.arena.maps.file import map_text
from tourney.env import ACTION_CHOICES, OBSERVATION_NAMES, recorded_play
from tourney.errors import InputError
from tourney.gamedata.geometry import UNITS_PER_DEGREE
from tourney.record.facts import Absence, Away, PlayerRecord
from tourney.record.writer import TournamentWriter


def test_a_saved_episode_gives_back_what_the_learner_observed_and_did(tmp_path):
    observed, taken, read, inferred = lived_and_recorded(tmp_path / "t.db", "Hollow", 90)
    assert len(read) > 300
    for name, real, found in zip(OBSERVATION_NAMES, observed.T, read.T, strict=True):
        assert np.mean(abs(real - found) < 0.02) > 0.97, name
    for name in (
        "self.adrenaline",
        "self.damage_dealt",
        "projectile0.speed_ahead",
        "assault-rifle.ammo",
        "item0.weapon",
    ):
        real, found = (each[:, OBSERVATION_NAMES.index(name)] for each in (observed, read))
        assert len(np.unique(real)) > 2, name
        assert np.mean(abs(real - found)[real != 0] < 0.02) > 0.8, name
    same = dict(zip(ACTION_CHOICES, np.mean(taken == inferred, axis=0), strict=True))
    assert min(same["turn"], same["look"]) > 0.98
    assert min(same["trigger"], same["leap"], same["stance"]) > 0.9
    assert min(same["forward"], same["strafe"]) > 0.75
    for name in ("leap", "stance", "weapon"):
        real, found = (each[:, list(ACTION_CHOICES).index(name)] for each in (taken, inferred))
        assert np.mean((real == found)[found > 0]) > 0.7, name


def write_person(path, steps, rules=Rules.DEATHMATCH, absence=None, late=0):
    """A synthetic person at the browser port. A step of ten ticks has keys to hold, and keys to press at first.

    The round's clock is `late` ticks behind the arena's.
    """
    rig = BrowserRig(recording=True, judging=rules.judging)
    person = rig.person()
    for held, pressed in [({}, {}), *steps]:
        for tick in range(10):
            if held is not None:
                person.send(**held, **(pressed if tick == 0 else {}))
            rig.tick()
    with TournamentWriter(path, rules=rules, seed=1, settings={}, players=[PlayerRecord("Ann", Kind.HUMAN)]) as writer:
        writer.begin_round(1, map_name="DM-Any", map_text=map_text(rig.game.level), seed=1, aliases={"Ann": "Judge"})
        for name, rows in rig.match.dispatcher.take_journal().tracks.items():
            rows["t"] -= late / 40
            writer.add_track(name, rows)
        if absence:
            writer.set_absence(Absence("Ann", *absence, Away.HIDDEN))
        writer.end_round(played=rig.game.time, finished=True, learned={})
    return path


def in_words(action):
    return {name: choices[n] for (name, choices), n in zip(ACTION_CHOICES.items(), action, strict=True) if n}


@pytest.mark.parametrize("late", [0, 1])
def test_a_persons_actions_are_their_keys_and_mouse(tmp_path, late):
    aim = {"yaw": -12.3 * UNITS_PER_DEGREE, "pitch": 3.2 * UNITS_PER_DEGREE}
    script = [
        ({"forward": 1, "right": -1}, {}, {"forward": "forward", "strafe": "left"}),
        (aim | {"walk": True}, {"fire": 1}, {"turn": -12, "look": 3, "stance": "walk", "trigger": "primary"}),
        ({}, {"dodge": 2}, {"strafe": "right", "leap": "dodge"}),
        *[({}, {}, {})] * 3,
        ({}, {"jump": True}, {"leap": "double-jump"}),
        ({}, {"jump": True, "combo": 2}, {"combo": "berserk"}),
        ({"crouch": True}, {"weapon": 1}, {"stance": "crouch", "weapon": "shield-gun"}),
    ]
    (play,) = recorded_play(write_person(tmp_path / "t.db", [step[:2] for step in script], late=late))
    assert (play.player, play.kind, play.round, play.inferred) == ("Ann", Kind.HUMAN, 1, False)
    assert list(map(in_words, play.actions)) == [step[2] for step in script]
    assert play.t[:2] == pytest.approx(np.array([0.25, 0.5]) - late / 40)
    before, after = (named(each) for each in play.observations[1:3])
    assert (before["self.pitch"], 88 * after["self.pitch"]) == (0, pytest.approx(3.2, abs=0.02))
    assert before["self.speed_ahead"] > 0.2 < -before["self.speed_right"]


def test_steps_without_the_person_or_with_the_judging_gun_are_left_out(tmp_path):
    still, silent = ({}, {}), (None, {})
    steps = [still, still, still, silent, still, ({}, {"weapon": 5}), *[still] * 6]
    (play,) = recorded_play(write_person(tmp_path / "t.db", steps, Rules.BOTPRIZE2012, absence=(0.6, 0.7)))
    assert play.t.tolist() == [0.25, 0.75, 1.25, 1.75, 2.0]


def test_bad_input_is_named(tmp_path):
    path = write_person(tmp_path / "t.db", [({}, {})])
    for options, message in [({"players": "Anne"}, "Nearest: 'Ann'"), ({"seconds_per_step": 0.33}, "multiple of")]:
        with pytest.raises(InputError, match=message):
            recorded_play(path, **options)
