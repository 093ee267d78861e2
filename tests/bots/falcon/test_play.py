"""FALCONBot's senses, rewards and behaviours, in the arena."""

import itertools
import math

import attrs
import pytest

from tests.support.maps.small_maps import box, hall
from tests.support.paths import SAMPLES
from tests.support.tournaments import seat
from tourney.agent import UNITS_PER_DEGREE, Bot, Weapon, bearing, turn_between
from tourney.arena.journal import PenaltyOrder
from tourney.gamedata.items import ITEM_KINDS
from tourney.supervisor.entrants.seats import bot_seat
from tourney.supervisor.venues.training_game import TrainingGame
from tourney_bots.falcon.state import WEAPONS, Behaviour

FRESH, VERSION_1 = {"fresh": True}, {"knowledge": str(SAMPLES / "falcon" / "version1.json")}


class Rocketeer(Bot):
    def think(self):
        if self.world.visible:
            self.switch_to(Weapon.ROCKET_LAUNCHER)
            self.shoot(self.world.visible[0])


class Scene:
    """FALCONBot at (800, 800) facing +x, held to one behaviour, and an opponent who cannot be hurt."""

    def __init__(self, behaviour, level=None, opponent=Bot, at=(-2900, 0), weapon=None, height=0, options=FRESH):
        falcon = bot_seat({"program": "falcon", "epsilon": 0, **options})
        self.game = TrainingGame(level or hall(), [falcon, seat("other", opponent)], seed=1)
        self.match, (self.player, self.other) = self.game.arena.match, self.game.players
        self.bot, self.steps, self.rewarded = self.game.bot(0), [], set()
        self.bot.behaviour_td.choose = lambda state: behaviour
        self.bot.behaviour_td.learn = self.learn
        self.match.respawn(self.player, (800, 800, 44 + height), (0, 0, 0))
        self.match.respawn(self.other, (*at, 44), (0, 32768, 0))
        self.other.state["invulnerable"], self.other.state["protected_tick"] = True, 0
        if weapon:
            self.match.give(self.player, ITEM_KINDS[weapon])
            self.bot.weapon_td.choose = lambda state, held: max(held)

    def learn(self, state, action, reward, after):
        self.steps.append((state, reward))
        if reward:
            self.rewarded.add(action)

    def watch(self, seconds, what=lambda scene: scene.bot.me.position):
        seen, end = [], self.game.time + seconds
        while self.game.time < end:
            self.game.step()
            seen.append(what(self))
        return seen

    def distance(self):
        return math.dist(self.bot.me.position, (self.other.state["x"], self.other.state["y"], 44))


def test_it_decides_every_200_ms_on_eleven_inputs():
    scene = Scene(
        Behaviour.RUN_AROUND, hall(items=[("health", (1050, 800, 0)), ("minigun", (1050, 900, 0))]), at=(2000, 800)
    )
    scene.player.state["health"] = 50
    scene.watch(1)
    first = scene.steps[0][0]
    assert first == pytest.approx((50 / 199, 0, 1, 1, 1, 1, 0, 1, 0, 0, 0))
    scene.steps.clear()
    scene.watch(4)
    assert len(scene.steps) == pytest.approx(20, abs=1)


@pytest.mark.parametrize(("options", "expected"), [(FRESH, (0, 0, 0)), (VERSION_1, (1, 1, 1))])
def test_seconds_away_is_not_nearby_and_half_a_load_is_not_adequate_except_in_version_1(options, expected):
    items = [("health", (1600, 800, 0)), ("minigun", (1600, 900, 0))]
    scene = Scene(Behaviour.ENGAGE, hall(items=items), options=options)
    scene.player.state["health"], scene.player.state["ammo"][Weapon.ASSAULT_RIFLE] = 50, 50
    scene.watch(0.5)
    assert scene.steps[0][0][3:6] == expected


@pytest.mark.parametrize(("options", "collects"), [(FRESH, False), (VERSION_1, True)])
def test_engaging_nobody_looks_all_round_and_jumps_and_only_version_1_collects(options, collects):
    walled_off = hall(box(-2500, -3000, 0, -2400, 3000, 2000), items=[("minigun", (1400, 800, 0))])
    scene = Scene(Behaviour.ENGAGE, walled_off, options=options)
    poses = scene.watch(30, lambda scene: attrs.evolve(scene.bot.me))
    assert (Weapon.MINIGUN in scene.bot.inventory) == collects
    assert (max(math.dist(me.position[:2], (800, 800)) for me in poses) > 100) == collects
    assert len({me.yaw % 65536 // 16384 for me in poses}) == 4
    assert collects or any(me.airborne for me in poses)


@pytest.mark.parametrize(("options", "roams"), [(FRESH, False), (VERSION_1, True)])
def test_collecting_with_no_item_on_the_map_waits_and_only_version_1_roams(options, roams):
    places = Scene(Behaviour.COLLECT_ITEM, options=options).watch(3)
    assert (math.dist(places[-1][:2], (800, 800)) > 100) == roams


def test_collecting_goes_on_to_a_lesser_item_that_is_out_of_sight():
    scene = Scene(Behaviour.COLLECT_ITEM, hall(items=[("vial", (100, 900, 0))]))
    assert scene.watch(6, lambda scene: scene.bot.me.health)[-1] == 105


@pytest.mark.parametrize(("options", "credited"), [(FRESH, Behaviour.ENGAGE), (VERSION_1, Behaviour.ESCAPE)])
def test_a_rocket_that_lands_during_an_escape_rewards_the_attack_except_in_version_1(options, credited):
    scene = Scene(Behaviour.ENGAGE, at=(2900, 800), weapon="rocket-launcher", options=options)
    scene.other.state["invulnerable"], scene.other.state["frozen"] = False, True
    while scene.player.state["ammo"][Weapon.ROCKET_LAUNCHER] == 12:
        scene.watch(0.1)
    scene.bot.behaviour_td.choose, scene.rewarded = lambda state: Behaviour.ESCAPE, set()
    scene.watch(3)
    assert scene.rewarded == {credited}


def test_rewards_for_a_new_weapon_health_a_hit_a_kill_and_a_death():
    scene = Scene(Behaviour.ENGAGE)

    def rewards_after(act):
        scene.watch(0.5)
        scene.steps.clear()
        act()
        scene.watch(0.5)
        return {reward for _, reward in scene.steps} - {None}

    def give(name):
        return lambda: scene.match.give(scene.player, ITEM_KINDS[name])

    assert [rewards_after(give(name)) for name in ("minigun", "minigun", "vial", "adrenaline")] == [
        {0.75},
        set(),
        {0.75},
        set(),
    ]
    assert (
        rewards_after(lambda: scene.match.apply_penalty(PenaltyOrder(scene.player.slot, scene.other.slot, 10))) == set()
    ), "a death by tag"
    scene.watch(1)
    assert rewards_after(lambda: scene.player.state.__setitem__("z", -5000)) == {0.0}

    scene = Scene(Behaviour.ENGAGE, at=(1200, 800))
    scene.other.state["invulnerable"] = False
    while scene.other.state["alive"]:
        scene.watch(0.2)
    scene.watch(0.2)
    assert [reward for _, reward in scene.steps if reward][-2:] == [0.75, 1.0]


@pytest.mark.parametrize(("health", "first"), [(60, "health"), (100, "minigun")])
def test_collecting_puts_health_first_when_hurt_then_new_weapons_then_low_ammo(health, first):
    items = [
        ("adrenaline", (1000, 800, 0)),
        ("assault-ammo", (1200, 1000, 0)),
        ("minigun", (1400, 600, 0)),
        ("health", (1600, 800, 0)),
    ]
    scene = Scene(Behaviour.COLLECT_ITEM, hall(items=items))
    scene.player.state["health"], scene.player.state["ammo"][Weapon.ASSAULT_RIFLE] = health, 5
    scene.watch(0.3)
    assert scene.bot.navigator.goal[:2] == dict(items)[first][:2]

    scene = Scene(Behaviour.COLLECT_ITEM, hall(items=items[:2]))
    scene.player.state["ammo"][Weapon.ASSAULT_RIFLE] = 5
    scene.watch(0.3)
    assert scene.bot.navigator.goal[:2] == (1200, 1000)


def test_escape_runs_between_90_and_135_degrees_off_the_facing_without_firing():
    scene = Scene(Behaviour.ESCAPE, at=(2000, 800))
    scene.watch(0.05)
    angle = abs(turn_between(0, bearing((800, 800, 0), scene.bot.navigator.goal))) / UNITS_PER_DEGREE
    assert 90 <= angle <= 135
    assert not any(scene.watch(3, lambda scene: scene.bot.me.firing))


def test_escape_takes_health_that_is_nearby():
    scene = Scene(Behaviour.ESCAPE, hall(items=[("health", (1100, 900, 0))]))
    scene.player.state["health"] = 20
    assert scene.watch(2, lambda scene: scene.bot.me.health)[-1] == 45


def test_running_around_keeps_its_goal_until_it_gets_there():
    scene = Scene(Behaviour.RUN_AROUND)
    seen = scene.watch(30, lambda scene: (scene.bot.navigator.goal, scene.bot.me.position))
    changes = [
        (goal, place) for (goal, _), (next_goal, place) in itertools.pairwise(seen) if goal and next_goal != goal
    ]
    assert len(changes) >= 5
    assert all(math.dist(goal, place) < 100 for goal, place in changes)


@pytest.mark.parametrize(("weapon", "low", "high"), [("flak-cannon", 100, 500), ("lightning-gun", 1200, 2400)])
def test_a_fight_keeps_to_the_weapons_range(weapon, low, high):
    scene = Scene(Behaviour.ENGAGE, at=(1600, 1200), weapon=weapon)
    scene.other.state["frozen"] = True
    distances = sorted(scene.watch(12, Scene.distance)[-25:])
    assert low < distances[12] < high


def test_in_a_fight_it_fires_strafes_both_ways_and_jumps_but_crouches_only_on_higher_ground():
    def pose(scene):
        return attrs.evolve(scene.bot.me)

    level = Scene(Behaviour.ENGAGE, at=(1400, 800)).watch(14, pose)
    sideways = [
        me.velocity[1] * math.cos(me.yaw / 10430.4) - me.velocity[0] * math.sin(me.yaw / 10430.4) for me in level
    ]
    assert min(sideways) < -300 < 300 < max(sideways)
    assert sum(me.firing > 0 for me in level) > 0.8 * len(level)
    assert any(me.airborne for me in level)
    assert not any(me.crouched for me in level)

    terrace = hall(box(-1000, -1000, 0, 900, 2500, 200))
    assert any(me.crouched for me in Scene(Behaviour.ENGAGE, terrace, at=(1500, 800), height=200).watch(8, pose))


def test_it_dodges_an_incoming_rocket_and_nothing_else():
    def dodged(opponent):
        scene = Scene(Behaviour.ENGAGE, opponent=opponent, at=(1600, 800))
        scene.match.give(scene.other, ITEM_KINDS["rocket-launcher"])
        scene.player.state["invulnerable"] = True
        return any(scene.watch(8, lambda scene: scene.player.state["dodging"]))

    assert (dodged(Rocketeer), dodged(Bot)) == (True, False)


def test_it_collects_a_weapon_while_firing():
    scene = Scene(Behaviour.ENGAGE, hall(items=[("minigun", (1200, 1000, 0))]), at=(2400, 800))
    seen = scene.watch(2, lambda scene: (Weapon.MINIGUN in scene.bot.inventory, scene.bot.me.firing))
    assert (False, 1) in seen
    assert seen[-1][0]


def test_a_rocket_that_lands_seconds_later_teaches_the_rocket_launcher_at_the_distance_it_was_fired():
    scene = Scene(Behaviour.ENGAGE, at=(-1900, 800), weapon="rocket-launcher")
    scene.player.state["yaw"], scene.player.state["speed_factor"], scene.other.state["invulnerable"] = (
        32768,
        0.01,
        False,
    )
    scene.other.state["health"], scene.other.state["frozen"] = 10_000, True
    taught = []
    scene.bot.knowledge.weapons.learn = lambda state, action, reward: taught.append(
        (round(state[0], 1), WEAPONS[action], reward > 0.5)
    )
    scene.watch(2.4)
    assert taught == [], "the first is still in the air"
    scene.watch(4)
    assert set(taught) == {(0.9, Weapon.ROCKET_LAUNCHER, True)}


def test_the_servers_expert_can_choose_the_weapon():
    scene = Scene(Behaviour.ENGAGE, at=(1100, 800), options=FRESH | {"weapons": "expert"})
    for name in ("flak-cannon", "rocket-launcher", "bio-rifle"):
        scene.match.give(scene.player, ITEM_KINDS[name])
    scene.other.state["frozen"] = True
    assert scene.watch(5, lambda scene: scene.bot.inventory.current)[-1] is Weapon.FLAK_CANNON
    assert len(scene.bot.knowledge.weapons) == 0


def test_every_shot_is_taught_once_including_the_first_after_a_switch():
    scene = Scene(Behaviour.ENGAGE, at=(2400, 800), weapon="lightning-gun")
    taught = []
    scene.bot.knowledge.weapons.learn = lambda state, action, reward: taught.append(WEAPONS[action])
    scene.watch(6)
    scene.bot.behaviour_td.choose = lambda state: Behaviour.RUN_AROUND
    scene.watch(3)
    assert taught.count(Weapon.LIGHTNING_GUN) == 15 - scene.player.state["ammo"][Weapon.LIGHTNING_GUN] > 2
