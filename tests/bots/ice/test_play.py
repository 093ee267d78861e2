import math
from itertools import pairwise

import attrs
import pytest

from judging.neural_gas.encoding import readings_of
from judging.neural_gas.gas import Gas, GasUpdate
from judging.neural_gas.library import KnownLog, Library
from judging.neural_gas.nearest import KnownGases
from judging.votes import Kind, Rules
from tests.support.arena.table import Table
from tests.support.log_styles import CHARGER, LURKER, library, players, samples
from tests.support.maps.small_maps import box, hall
from tests.support.paths import SAMPLES
from tests.support.released_files import DATA
from tourney.agent import UNITS_PER_DEGREE, Bot, Weapon, bearing, turn_between
from tourney.gamedata.items import WEAPON_KINDS
from tourney.record.judges import read_judge
from tourney.record.known_players import ENCODING, FORMER_ENCODING, stored_gas
from tourney.record.reader import TournamentReader
from tourney_bots.ice.bot import Ice
from tourney_bots.ice.judge import GasJudge
from tourney_bots.ice.model import read_model
from tourney_bots.ice.tactics import Tactic

STILL_IS_BOT = SAMPLES / "ice" / "judge-model-1.json"  # the shipped judge has no opinion of a dummy


class Puppet(Ice):
    """Keeps to one tactic, and fires only if told to."""

    fixed_tactic, fires = Tactic.OBSERVE, False

    def choose_tactic(self, features):
        self.features = features
        return self.fixed_tactic

    def fight(self, target, fires):
        super().fight(target, self.fires)


def stage(
    fixed_tactic=Tactic.OBSERVE, level=None, rules=Rules.DEATHMATCH, known=None, at=(400, 800), lasts=None, **options
):
    table = Table(level or hall(), rules)
    learned = {"model": read_model(None).as_json(), "known": known and known.as_json()}
    learned["encoding"] = attrs.asdict(ENCODING)
    learned["conduct"] = read_judge(STILL_IS_BOT) if options.get("judge_by") == "conduct" else None
    ice = table.seat(Puppet, (*at, 44), learned=learned, options=Ice.Options(**options), round_length=lasts)
    ice.bot.fixed_tactic = fixed_tactic
    return table, ice


def dummy(table, x, y):
    return table.seat(Bot, (x, y, 44), yaw=32768)


def move(seat, x, y):
    seat.state["x"], seat.state["y"] = x, y


def track(table, seat, other, seconds):
    """The places that it passes, all the while facing the other."""
    places = []
    for _ in range(round(seconds * 4)):
        table.play(0.25)
        places.append(seat.position)
        assert abs(turn_between(seat.bot.me.yaw, bearing(seat.bot.me.position, other.position))) < 25 * UNITS_PER_DEGREE
    return places


def swerves(places):
    sideways = [b[1] - a[1] for a, b in pairwise(places) if abs(b[1] - a[1]) > 5]
    return sum(a * b < 0 for a, b in pairwise(sideways))


def test_observing_stands_still():
    table, ice = stage()
    other = dummy(table, 1200, 1000)
    table.play(1)
    places = track(table, ice, other, 2)
    assert math.dist(places[0], places[-1]) < 1


def test_approaching_zigzags_in_and_then_circles():
    table, ice = stage(Tactic.APPROACH, at=(0, 800))
    other = dummy(table, 1400, 800)
    assert swerves(track(table, ice, other, 3.5)) >= 2
    around = track(table, ice, other, 5)
    assert max(math.dist(place, other.position) for place in around) < 550
    angles = [bearing(other.position, place) for place in around]
    assert sum(abs(turn_between(a, b)) for a, b in pairwise(angles)) > 150 * UNITS_PER_DEGREE


def test_retreating_backs_away():
    table, ice = stage(Tactic.RETREAT, at=(1200, 800))
    other = dummy(table, 1600, 800)
    assert math.dist(track(table, ice, other, 4)[-1], other.position) > 1200


def test_recovering_takes_the_nearest_cure_first():
    table, ice = stage(Tactic.RECOVER, hall(items=[("health", (0, 200, 0)), ("health", (400, 1000, 0))]))
    dummy(table, 1600, 800)
    ice.state["health"] = 40
    assert table.play(3, lambda: ice.state["health"] == 65)
    assert ice.position[1] > 900
    assert table.play(5, lambda: ice.state["health"] == 90)


@pytest.mark.parametrize(("distance", "takes_over"), [(650, False), (550, True)])
def test_another_takes_over_as_target_within_two_thirds(distance, takes_over):
    table, ice = stage()
    first, second = dummy(table, 1300, 800), dummy(table, 1600, 1000)
    table.play(1)
    move(second, ice.position[0] + distance, ice.position[1] + 60)
    move(first, ice.position[0] + 900, ice.position[1] - 60)
    table.play(1)
    assert ice.bot.target.id == (second if takes_over else first).bot.me.id


def test_a_kill_ends_the_battle():
    table, ice = stage()
    other = dummy(table, 800, 800)
    ice.bot.fires = True
    assert table.play(1, lambda: ice.bot.target)
    assert table.play(20, lambda: not other.bot.me.alive)
    assert ice.bot.target is None


@pytest.mark.parametrize(("armed", "health", "chases"), [(True, 30, True), (True, 29, False), (False, 100, False)])
def test_a_lost_target_is_followed_only_in_good_condition(armed, health, chases):
    table, ice = stage(level=hall(box(-3000, 2400, 0, 3000, 2500, 3000)))
    other = dummy(table, 1600, 800)
    if armed:
        table.arena.match.give(ice.connection.player, WEAPON_KINDS[Weapon.MINIGUN])
    ice.state["health"] = health
    table.play(1)
    move(other, 0, 2800)
    table.play(0.6)
    assert (ice.bot.target is not None) == chases
    assert table.play(5, lambda: ice.bot.target is None)
    assert (math.dist(ice.position, (1600, 800, 44)) < 150) == chases


def test_alone_it_fetches_a_weapon_and_leaves_health_that_it_cannot_use():
    table, ice = stage(level=hall(items=[("health", (200, 800, 0)), ("minigun", (1600, 1400, 0))]))
    assert table.play(5, lambda: Weapon.MINIGUN in ice.bot.inventory)
    ice.state["health"] = 50
    assert table.play(6, lambda: ice.state["health"] == 75)


def test_its_reflexes_are_to_look_back_when_shot_and_to_jump_at_a_wall():
    table, ice = stage(level=hall(items=[("minigun", (1600, 820, 0))]), at=(0, 800))
    table.play(0.8)
    ice.bot.on_damage(10, None, "")
    assert table.play(1, lambda: abs(turn_between(ice.bot.me.yaw, 32768)) < 5000)
    ice.bot.on_wall((-1, 0, 0))
    assert table.play(0.6, lambda: ice.position[2] > 70)


def test_the_features_describe_the_situation():
    table, ice = stage(level=hall(items=[("vial", (400, 200, 0))]))
    other = dummy(table, 1600, 800)
    table.play(3)
    ice.state["health"] = 60
    table.play(0.3)
    now, here = ice.bot.features, ice.position
    assert now.endurance == pytest.approx(60 / 349)
    assert now.distance == pytest.approx(math.dist(here, other.position) / 3000, abs=0.001)
    assert now.cure_distance == pytest.approx(math.dist(here[:2], (400, 200)) / 3000, abs=0.005)
    assert now.observation_time == pytest.approx(0.1, abs=0.02)
    assert (now.health_change, now.opponents, now.tagged, now.target_moving) == (0.3, 0.25, 0, 0)
    assert (now.direction, now.previous_tactics) == pytest.approx((0, 2 / 3), abs=0.02)
    assert (now.own_range, now.own_power) == (now.target_range, now.target_power) == (0.2, pytest.approx(0.3125))
    assert now.corridor_width == pytest.approx(800 / 1500, abs=0.03)


@pytest.mark.parametrize(("distance", "weapon"), [(300, Weapon.FLAK_CANNON), (2800, Weapon.LIGHTNING_GUN)])
def test_the_shipped_network_picks_the_weapon_for_the_distance(distance, weapon):
    table, ice = stage(at=(0, 800))
    dummy(table, distance, 800)
    for each in (Weapon.FLAK_CANNON, Weapon.LIGHTNING_GUN):
        table.arena.match.give(ice.connection.player, WEAPON_KINDS[each])
    table.play(4)
    assert ice.bot.inventory.current is weapon


def known_as(kind_of_idlers):
    others = Kind.BOT if kind_of_idlers is Kind.HUMAN else Kind.HUMAN
    return KnownGases.of(library(players(kind_of_idlers, (600, "assault-rifle", 0), 2), players(others, CHARGER, 2)))


@pytest.mark.parametrize("kind", [Kind.HUMAN, Kind.BOT])
def test_it_abstains_until_the_threshold_and_then_tags_in_the_right_mode(kind):
    table, _ = stage(rules=Rules.BOTPRIZE2012, known=known_as(kind), threshold=20, k=3)
    dummy(table, 1000, 800)
    table.play(5)
    assert table.tags() == []
    table.play(8)
    assert {tag.alternate for tag in table.tags()} == {kind is Kind.HUMAN}
    table.play(8)
    assert table.tags() == []


@pytest.mark.parametrize("by_gas", [True, False])
@pytest.mark.parametrize(("options", "votes"), [({}, True), ({"last_seconds": 0}, False)])
def test_in_the_last_minute_it_judges_on_the_log_that_it_has(by_gas, options, votes):
    judge = {"known": known_as(Kind.BOT), "k": 3} if by_gas else {"judge_by": "conduct"}
    table, _ = stage(rules=Rules.BOTPRIZE2012, lasts=70, **judge, **options)
    dummy(table, 1000, 800)
    table.play(10)
    assert table.tags() == []
    table.play(6)
    assert {tag.alternate for tag in table.tags()} == ({False} if votes else set())


def test_a_released_tournaments_copy_of_the_library_is_read_on_the_scales_that_it_was_made_with():
    """Today the dummy's assault rifle has the place that the flak cannon had then."""
    logs = players(Kind.HUMAN, (600, "assault-rifle", 0), 2) + players(Kind.BOT, (600, "flak-cannon", 0), 2)
    logs = [attrs.evolve(log, gas=stored_gas(log.readings, FORMER_ENCODING)) for log in logs]
    with TournamentReader(DATA / "evening.db") as file:
        learned = file.learned(None)["ice"] | {"known": KnownGases.of(Library(logs, FORMER_ENCODING)).as_json()}
    table = Table(hall(), Rules.BOTPRIZE2012)
    table.seat(Puppet, (400, 800, 44), learned=learned, options=Ice.Options(threshold=20, k=3))
    dummy(table, 1000, 800)
    table.play(13)
    assert {tag.alternate for tag in table.tags()} == {True}


def bots_lurk_and_then_charge():
    logs = [readings_of(samples(LURKER, seed, 10) + samples(CHARGER, seed, 90)) for seed in range(4)]
    bots = [KnownLog("bot", Kind.BOT, readings, stored_gas(readings)) for readings in logs]
    return KnownGases.of(library(players(Kind.HUMAN, LURKER, 2), bots))


def test_a_short_log_needs_ten_samples_and_is_judged_again_as_it_grows():
    known = bots_lurk_and_then_charge()
    judge, log = (
        GasJudge(known, ENCODING, 3, 100, GasUpdate.COTTRELL, False),
        samples(LURKER, 1, 10) + samples(CHARGER, 1, 89),
    )

    def owed_after(part):
        for sample in part:
            judge.add_sample(sample)
        for _ in range(20):
            judge.judge_short_logs()
            judge.advance()
        return judge.pending_verdict("other")

    assert [owed_after(part) for part in (log[:9], log[9:10], log[10:])] == [None, True, False]


def test_it_does_not_tag_past_a_bystander():
    table, _ = stage(rules=Rules.BOTPRIZE2012, known=known_as(Kind.BOT), threshold=20, k=3)
    dummy(table, 1000, 800)
    bystander = dummy(table, 1200, 880)
    table.play(12)
    assert table.tags() == []
    move(bystander, 0, 0)
    table.play(4)
    assert table.tags()


@pytest.mark.parametrize(("final", "pending_verdict"), [(False, False), (True, None)])
def test_it_changes_its_mind_only_where_a_tag_can_be_changed(final, pending_verdict):
    known = bots_lurk_and_then_charge()
    judge = GasJudge(known, ENCODING, 3, 20, GasUpdate.COTTRELL, final)

    def watch(log):
        for sample in log:
            judge.add_sample(attrs.evolve(sample, opponent="al"))
            judge.advance()

    watch(samples(LURKER, 1, 44))
    assert judge.pending_verdict("al") is True
    judge.note_tag("al", True)
    assert judge.pending_verdict("al") is None
    watch(samples(CHARGER, 1, 400))
    assert judge.pending_verdict("al") is pending_verdict


def test_a_think_trains_ten_epochs_however_many_gases_wait(monkeypatch):
    judge, epochs, train = GasJudge(known_as(Kind.BOT), ENCODING, 3, 20, GasUpdate.COTTRELL, False), [], Gas.train
    monkeypatch.setattr(Gas, "train", lambda gas, count: (epochs.append(count), train(gas, count)))
    for name in "abc":
        for sample in samples(CHARGER, name, 20, name):
            judge.add_sample(sample)
    for _ in range(22):
        judge.advance()
    assert epochs == [10] * 20
    assert [judge.pending_verdict(name) for name in "abc"] == [True, True, None]
