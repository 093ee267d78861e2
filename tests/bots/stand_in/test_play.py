import json

import numpy as np
import pytest

from tests.support.arena.table import Table, dummy, put, seen_by, standing
from tests.support.maps.small_maps import hall
from tourney.agent import UNITS_PER_DEGREE, Bot, Rules, ahead, bearing, elevation, turn_between
from tourney.arena.maps.catalogue import load_map
from tourney_bots.advanced import Advanced
from tourney_bots.hunter import Hunter
from tourney_bots.stand_in import StandIn


def test_each_seat_has_its_own_temperament_and_keeps_it_from_round_to_round():
    table = Table(hall())
    first, second = table.seat(StandIn), table.seat(StandIn)
    assert first.bot.temperament != second.bot.temperament
    learned = json.loads(json.dumps(first.client.learned()))
    assert Table(hall(), seed=9).seat(StandIn, learned=learned).bot.temperament == first.bot.temperament


def test_a_temperament_from_before_the_learned_aim_is_taken_up():
    saved = Table(hall()).seat(StandIn).client.learned()
    older = {key: saved[key] for key in saved if not key.startswith("aim_")} | {
        "wobble_degrees": 1,
        "anticipation": 0.8,
    }
    assert Table(hall(), seed=9).seat(StandIn, learned=older).bot.temperament.beliefs == saved["beliefs"]


def seconds_to_open_fire(kind, seed):
    """From the first batch that shows an opponent dead ahead."""
    table = Table(hall(), seed=seed)
    other, seat = dummy(table, standing(600, 0)), table.seat(kind, standing(0, 0))
    table.play(1, until=lambda: seen_by(seat, other).visible)
    seen_at = table.game.time
    if not seat.state["trigger"]:
        table.play(3, until=lambda: seat.state["trigger"])
    return table.game.time - seen_at


def test_it_takes_a_human_time_to_react():
    times = [seconds_to_open_fire(StandIn, seed) for seed in range(20)]
    assert seconds_to_open_fire(Hunter, 0) == 0
    assert 0.2 <= min(times) <= np.median(times) <= 0.6


def test_it_aims_in_a_stroke_for_each_update_and_holds_its_aim_above_the_level():
    table = Table(hall(), seed=1)
    other, seat = dummy(table, standing(700, 0)), table.seat(StandIn, standing(0, 0))
    rows = []
    for _ in range(400):
        put(other, (700, 0, 350))
        other.state["vz"] = 0
        put(seat, standing(0, 0))
        table.play(0.05)
        rows.append((seat.state["yaw"], seat.state["pitch"]))
    yaws, pitches = np.array(rows).T
    assert abs(np.median(pitches) - elevation(seat.position, other.position)) < 10 * UNITS_PER_DEGREE
    assert np.mean(abs(np.diff(yaws, 2)) > 2) > 0.6  # even strokes of a cycle each would give at most 0.4


def test_it_overlooks_someone_whom_the_server_reports_outside_a_screen():
    def is_noticed(degrees_aside):
        table = Table(hall())
        seat = table.seat(StandIn, standing(0, 0))
        other = dummy(table, ahead(standing(0, 0), degrees_aside * UNITS_PER_DEGREE, 600))
        seat.state["frozen"] = True  # last, since a join thaws everyone
        table.play(3)
        assert seen_by(seat, other).visible
        return bool(seat.bot._attention.noticed)

    assert (is_noticed(30), is_noticed(80)) == (True, False)


def test_shot_from_behind_it_turns_on_the_shooter():
    class Sniper(Bot):
        def think(self):
            if self.world.time > 2 and self.world.visible:
                self.shoot(self.world.visible[0])

    faced = 0
    for seed in range(10):
        table = Table(hall(items=[("minigun", (1600, 0, 0))]), seed=seed)
        seat, sniper = table.seat(StandIn, standing(0, 0)), table.seat(Sniper, standing(-300, 0))
        assert table.play(5, until=lambda seat=seat: seat.state["health"] < 100)

        def faces_him(seat=seat, sniper=sniper):
            return abs(turn_between(seat.state["yaw"], bearing(seat.position, sniper.position))) < 3000

        faced += table.play(2.5, until=faces_him)
    assert faced >= 8


def test_its_aim_is_worse_against_a_target_that_jinks():
    class Jinker(Bot):
        def think(self):
            if self.random.random() < 0.4:
                self.move(standing(700, self.me.position[1] + self.random.choice((-600, 600))))

    def share_of_hits(kind):
        hits = shots = 0
        for seed in range(6):
            table = Table(hall(), seed=seed)
            seat, target = table.seat(StandIn, standing(0, 0)), table.seat(kind, standing(700, 0))
            seat.state["speed_factor"], target.state["health"] = 0.01, 10_000
            table.play(15)
            tracks = table.journal().tracks
            hits, shots = hits + len(tracks["hits"]), shots + len(tracks["shots"])
        return hits / shots

    assert 0.05 < share_of_hits(Jinker) < 0.8 * share_of_hits(Bot)


def test_alone_it_moves_within_the_range_of_people():
    """Wide bounds around the stand-in's measured figures, which a bot that follows waypoints would miss."""
    rows = []
    for seed in range(4):
        table = Table(load_map("Kiln"), seed=seed)
        table.seat(StandIn)
        table.play(120)
        poses = table.journal().tracks["poses"][::5]
        turning = abs(turn_between(0, np.diff(poses["yaw"].astype(float)))) / UNITS_PER_DEGREE * 4
        rows.append(np.column_stack([np.hypot(np.diff(poses["x"]), np.diff(poses["y"])) * 4, turning]))
    speed, turning = np.concatenate(rows).T
    assert 0.03 < np.mean(speed < 50) < 0.10
    assert 12 < np.median(turning) < 30
    assert 100 < np.percentile(turning, 90) < 180


def tags_of_a_round(rules, seed=0, seconds=240):
    """Seats 0 to 2 are stand-ins. There is no referee, so nobody dies of a tag."""
    table = Table(load_map("Hollow"), rules, seed)
    for kind in (StandIn, StandIn, StandIn, Hunter, Advanced):
        table.seat(kind)
    table.play(seconds)
    verdicts = {}
    for tag in table.tags():
        verdicts.setdefault((tag.judge, tag.target), []).append(tag)
    return verdicts


@pytest.fixture(scope="module")
def changeable_rounds():
    return [tags_of_a_round(Rules.BOTPRIZE2012, seed) for seed in range(5)]


@pytest.mark.slow
def test_it_judges_most_opponents_and_is_often_wrong(changeable_rounds):
    votes = [tags[-1] for verdicts in changeable_rounds for tags in verdicts.values()]
    assert len(votes) > 0.8 * 5 * 3 * 4
    assert 0.45 < np.mean([vote.alternate == (vote.target < 3) for vote in votes]) < 0.8


def test_it_sometimes_changes_its_mind(changeable_rounds):
    changed = [tags[0].alternate != tags[-1].alternate for verdicts in changeable_rounds for tags in verdicts.values()]
    assert 0 < np.mean(changed) < 0.4


def test_where_a_wrong_tag_kills_it_judges_fewer_and_each_only_once(changeable_rounds):
    rounds = [tags_of_a_round(Rules.CEC2011, seed) for seed in range(2)]
    assert 0 < sum(map(len, rounds)) < sum(map(len, changeable_rounds[:2]))
    # Bolts that were already in the air still land.
    assert all(tags[-1].t - tags[0].t < 1.5 for verdicts in rounds for tags in verdicts.values())


def test_in_a_deathmatch_it_never_tries_to_tag():
    attempts = []

    class Watched(StandIn):
        def tag(self, target, human):
            attempts.append(self.rules)

    for rules in (Rules.DEATHMATCH, Rules.BOTPRIZE2012):
        table = Table(hall(), rules)
        table.seat(Watched, standing(0, 0))
        dummy(table, standing(800, 800))
        table.play(120)
    assert set(attempts) == {Rules.BOTPRIZE2012}


def test_one_seed_gives_one_game():
    assert tags_of_a_round(Rules.BOTPRIZE2012, 3, 90) == tags_of_a_round(Rules.BOTPRIZE2012, 3, 90) != {}
