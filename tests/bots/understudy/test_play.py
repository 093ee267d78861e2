import attrs
import numpy as np
import pytest

from tests.support.arena.stuck_players import stuck_shares, watch
from tests.support.arena.table import Table, dummy, give, seen_by, standing
from tests.support.maps.small_maps import every_map, hall
from tests.support.paths import SAMPLES
from tourney.agent import UNITS_PER_DEGREE, Bot, Rules, bearing, turn_between
from tourney.arena.maps.catalogue import load_map
from tourney.errors import InputError
from tourney.gamebots.messages import Damaged
from tourney.record.judges import read_judge
from tourney.supervisor.entrants.seats import bot_seat
from tourney.supervisor.venues.training_game import TrainingGame
from tourney_bots.hunter import Hunter
from tourney_bots.stand_in import StandIn
from tourney_bots.understudy.bot import Understudy


@pytest.fixture(scope="module")
def models():
    return Understudy.load(Understudy.Options())


@pytest.mark.parametrize("name", every_map())
def test_alone_it_tours_the_map_and_neither_sticks_nor_dies(name, models):
    level = load_map(name)
    table = Table(level, seed=1)
    seat = table.seat(Understudy, learned=models)
    samples = watch(table, 150)
    assert stuck_shares(samples)[0] < 0.02
    assert seat.state["deaths"] == 0
    been, nodes = np.c_[samples["x"], samples["y"]], np.array([node.place[:2] for node in level.nodes])
    assert np.mean(np.linalg.norm(nodes[:, None] - been, axis=2).min(axis=1) < 250) > 0.5
    assert len(seat.bot.inventory.loaded()) > 3


def test_it_takes_a_human_time_to_open_fire(models):
    def seconds_to_open_fire(seed):
        table = Table(hall(), seed=seed)
        other, seat = dummy(table, standing(600, 0)), table.seat(Understudy, standing(0, 0), learned=models)
        table.play(1, until=lambda: seen_by(seat, other).visible)
        seen_at = table.game.time
        assert table.play(3, until=lambda: seat.state["trigger"])
        return table.game.time - seen_at

    times = [seconds_to_open_fire(seed) for seed in range(15)]
    assert 0.1 <= min(times) < max(times)
    assert 0.2 <= np.median(times) <= 0.6


def test_skill_steadies_its_hand(models):
    def error(skill):
        table = Table(hall(), seed=1)
        other, seat = (
            dummy(table, standing(900, 800)),
            table.seat(Understudy, standing(0, 800), learned=models, skill=skill),
        )
        give(table, seat, "minigun")
        errors = []
        for _ in range(100):
            table.play(0.1)
            errors.append(abs(turn_between(seat.state["yaw"], bearing(seat.position, other.position))))
        return np.median(errors) / UNITS_PER_DEGREE

    assert 0.1 < error(7) < 0.7 * error(1)


@pytest.mark.parametrize("cause", ["someone unseen", "its own splash", "a fall"])
def test_it_spins_round_when_shot_from_behind_and_only_then(cause, models):
    def spins(seed):
        table = Table(hall(), seed=seed)
        seat = table.seat(Understudy, standing(0, 0), yaw=8192, learned=models)
        table.play(1.5)
        before, own = seat.state["yaw"], seat.bot.me.id if cause == "its own splash" else None
        seat.client.receive([Damaged(20, instigator=own, caused_by_world=cause == "a fall")])
        table.play(0.9)
        return abs(turn_between(before, seat.state["yaw"])) > 120 * UNITS_PER_DEGREE

    assert (sum(map(spins, range(8))) >= 6) == (cause == "someone unseen")


def test_where_the_graph_leads_nowhere_it_still_gets_about(models):
    table = Table(attrs.evolve(hall(), links=()), seed=1)
    table.seat(Understudy, learned=models)
    samples = watch(table, 30)
    assert np.hypot(np.diff(samples["x"][:, 0]), np.diff(samples["y"][:, 0])).sum() > 30 * 200


@pytest.mark.parametrize("rules", [Rules.BOTPRIZE2012, Rules.CEC2011])
def test_its_tags_are_its_judges_verdicts(rules, models):
    table = Table(load_map("Hollow"), rules, seed=1)
    learned = models | {"judge": read_judge(SAMPLES / "ice" / "judge-model-1.json")}  # it takes stand-ins for people
    seat, hunter, stand_in = table.seat(Understudy, learned=learned), table.seat(Hunter), table.seat(StandIn)
    verdicts = {}
    while len(verdicts) < 2 and table.game.time < 900:  # its judge abstains until it is sure
        table.play(30)
        verdicts |= {tag.target: tag.alternate for tag in table.tags() if tag.judge == seat.slot}
    assert verdicts == {hunter.slot: False, stand_in.slot: True}


def test_under_judging_rules_it_often_stops_to_watch_a_peaceful_stranger(models):
    def watches(rules, seed):
        table = Table(hall(), rules, seed)
        other, seat = dummy(table, standing(900, 400)), table.seat(Understudy, standing(0, 0), learned=models)
        fired = table.play(1.5, until=lambda: seat.state["trigger"])
        aside = abs(turn_between(seat.state["yaw"], bearing(seat.position, other.position))) / UNITS_PER_DEGREE
        return not fired and not any(seat.bot.me.velocity) and aside < 5

    assert 3 <= sum(watches(Rules.BOTPRIZE2012, seed) for seed in range(12)) <= 9
    assert not any(watches(Rules.DEATHMATCH, seed) for seed in range(4))


def test_it_keeps_within_its_grant_and_one_seed_gives_one_game():
    def turns(spec):
        game, yaws = TrainingGame(load_map("Hollow"), [bot_seat(spec), bot_seat("hunter")], seed=1), {}
        while game.time < 30:
            game.step()
            yaws[game.time] = game.players[0].state["yaw"] if game.players[0].state["alive"] else np.nan
        assert not any(entrant.blocked for entrant in game._entrants.values())
        return np.nan_to_num(np.abs(turn_between(0, np.diff(list(yaws.values())))) / np.diff(list(yaws)))

    granted = turns("understudy")
    assert np.array_equal(granted, turns("understudy"))
    assert turns("understudy:fastest_turn=60000").max() < 60_001 < granted.max() < 300_001


@pytest.mark.parametrize("cycle", [0.05, 0.25, 0.33, 0.5])
def test_at_any_cycle_that_it_accepts_it_keeps_its_view_on_an_opponent_and_hits_them(cycle, models):
    table = Table(hall(), seed=1)
    other, seat = (
        table.seat(Bot, standing(700, 300)),
        table.seat(Understudy, standing(0, 0), learned=models, cycle=cycle),
    )
    other.state["frozen"], other.state["health"] = True, 10_000
    give(table, seat, "minigun")
    errors = []
    for _ in range(150):
        table.play(0.1)
        errors.append(abs(turn_between(seat.state["yaw"], bearing(seat.position, other.position))))
    assert np.median(errors) / UNITS_PER_DEGREE < 10
    assert other.state["health"] < 9_950


def test_a_cycle_that_is_too_long_for_its_acts_is_refused():
    with pytest.raises(InputError, match=r"needs a cycle of at most 0\.5, and was given 0\.6"):
        bot_seat("understudy:cycle=0.6")


def test_each_seat_keeps_its_own_style_and_a_tournament_from_before_the_learned_aim_goes_on(models):
    older = {key: models[key] for key in ("movement", "judge")}
    table = Table(hall())
    first, second = (table.seat(Understudy, standing(x, 0), yaw, learned=older) for x, yaw in ((0, 0), (600, 32768)))
    assert table.play(5, until=lambda: first.state["trigger"])
    saved = first.client.learned()
    assert saved["style"] != second.client.learned()["style"]
    assert Table(hall(), seed=9).seat(Understudy, learned=saved).client.learned()["style"] == saved["style"]


@pytest.mark.slow
def test_it_holds_its_own_against_hunter():
    scores = np.zeros(2)
    for seed, name in enumerate(("Warren", "Hollow", "Kiln", "Freight")):
        game = TrainingGame(load_map(name), [bot_seat("understudy"), bot_seat("hunter")], seed)
        while game.time < 900:
            game.step()
        scores += game.score(0), game.score(1)
    assert scores[0] / scores.sum() > 0.4
