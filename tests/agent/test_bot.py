import json

import pytest
from attrs import frozen

from tests.support.arena.table import Table, dummy, give, put, seen_by, standing
from tests.support.maps.small_maps import box, hall
from tourney.agent import UNITS_PER_DEGREE, Bot, Rules, Weapon


def item_named(bot, name):
    return next(item for item in bot.world.items.values() if item.kind.name == name)


def test_it_sees_those_in_view_nearest_first_and_remembers_where_the_others_were():
    table = Table(hall(box(-2000, 2000, 0, 2000, 2100, 500)))
    seat = table.seat(Bot, standing(0, 0))
    far, near, behind = (dummy(table, standing(*place)) for place in ((900, 200), (400, 0), (-400, 0)))
    table.play(0.5)
    assert seat.bot.world.visible == [seen_by(seat, near), seen_by(seat, far)]
    assert not seen_by(seat, behind).visible

    put(near, standing(400, 2500))
    table.play(1)
    memory = seen_by(seat, near)
    assert (memory.visible, memory.position, memory.seen_at) == (False, standing(400, 0), 0.5)


def test_it_expects_an_item_back_when_it_respawns():
    table = Table(hall(items=[("vial", (200, 200, 0))]))
    bot = table.seat(Bot, standing(0, 0)).bot
    table.play(0.25)
    vial = item_named(bot, "vial")
    bot.go_to(vial)
    assert table.play(3, until=lambda: bot.me.health == 105)
    bot.go_to(standing(1600, 1600))
    table.play(28)
    assert bot.world.available_items() == []
    table.play(3)
    assert bot.world.available_items() == [vial]


def test_it_knows_which_items_would_give_it_something():
    names = ["health", "vial", "flak-cannon", "minigun"]
    table = Table(hall(items=[(name, (200 + 400 * n, 600, 0)) for n, name in enumerate(names)]))
    seat = table.seat(Bot, standing(0, 0))
    give(table, seat, "minigun")
    table.play(0.5)
    assert [name for name in names if seat.bot.can_use(item_named(seat.bot, name))] == ["vial", "flak-cannon"]


def test_the_inventory_follows_pickups_shots_switches_and_death():
    table = Table(hall())
    seat = table.seat(Bot, standing(0, 0))
    bot, inventory = seat.bot, seat.bot.inventory
    give(table, seat, "flak-cannon", "flak-ammo", "lightning-gun")
    table.play(0.5)
    assert inventory.ammo(Weapon.FLAK_CANNON) == 25
    assert (inventory.best(200), inventory.best(3000)) == (Weapon.FLAK_CANNON, Weapon.LIGHTNING_GUN)

    bot.shoot()
    table.play(2)
    bot.switch_to(Weapon.FLAK_CANNON)
    table.play(1.5)
    assert inventory.current is Weapon.FLAK_CANNON
    assert inventory.ammo(Weapon.ASSAULT_RIFLE) == seat.state["ammo"][Weapon.ASSAULT_RIFLE] < 95

    table.arena.match.kill(seat.connection.player)
    table.play(3)
    assert inventory.loaded() == [Weapon.SHIELD_GUN, Weapon.ASSAULT_RIFLE]


class Listener(Bot):
    def __init__(self):
        self.calls = []

    def on_spawn(self):
        self.calls.append("spawn")

    def on_sight(self, opponent):
        self.calls.append("sight")

    def on_hit(self, victim, amount, cause):
        self.calls.append("hit")

    def on_damage(self, amount, attacker, cause):
        self.calls.append("damage from the front" if attacker else "damage from behind")

    def on_kill(self, victim, killer):
        self.calls.append("frag" if killer is self.me else "kill")

    def on_death(self, killer, cause):
        self.calls.append(f"killed by {killer.name}")

    def on_noise(self, yaw, distance):
        self.calls.append(f"noise at {round(distance)}")

    def on_wall(self, normal):
        self.calls.append(f"wall facing {round(normal[0])}")


def test_hooks_tell_both_sides_of_a_frag():
    table = Table(hall())
    shooter, victim = table.seat(Listener, standing(0, 0), name="Ann"), table.seat(Listener, standing(300, 0))
    table.play(2.5)
    shooter.bot.shoot(seen_by(shooter, victim))
    assert table.play(20, until=lambda: victim.bot.calls.count("spawn") == 2)
    assert list(dict.fromkeys(shooter.bot.calls)) == ["spawn", "sight", "hit", "frag"]
    assert set(victim.bot.calls) - {"sight"} == {"spawn", "noise at 300", "damage from behind", "killed by Ann"}
    assert not shooter.state["trigger"]


def test_a_wall_is_reported():
    table = Table(hall(box(200, -300, 0, 300, 300, 500)))
    bot = table.seat(Listener, standing(0, 0)).bot
    table.play(0.25)
    bot.move(standing(800, 0))
    table.play(1.5)
    assert "wall facing -1" in bot.calls


def test_updates_come_five_times_a_batch_and_a_bot_may_ask_for_its_own_cycle():
    class Counter(Bot):
        cycle = 0.5
        thinks = updates = 0

        def think(self):
            self.thinks += 1

        def on_update(self):
            self.updates += 1

    table = Table(hall())
    bot = table.seat(Counter).bot
    table.play(1)
    bot.thinks = bot.updates = 0
    table.play(10)
    assert (bot.thinks, bot.updates) == (20, 100)


def test_updates_come_only_while_the_bot_wants_them():
    class Aimer(Bot):
        def __init__(self):
            self.aiming, self.updates = False, 0

        @property
        def wants_updates(self):
            return self.aiming

        def on_update(self):
            self.updates += 1

    table = Table(hall())
    bot, counts = table.seat(Aimer).bot, []
    for bot.aiming in (False, True, False):
        table.play(1)
        bot.updates = 0
        table.play(2)
        counts.append(bot.updates)
    assert counts == [0, 40, 0]


def test_it_keeps_facing_an_opponent_while_it_travels():
    table = Table(hall())
    seat, other = table.seat(Bot, standing(0, 0)), dummy(table, standing(800, 800))
    table.play(0.5)
    seat.bot.look_at(seen_by(seat, other))
    seat.bot.go_to(standing(800, 0))
    table.play(3)
    assert seat.bot.me.yaw / UNITS_PER_DEGREE == pytest.approx(90, abs=3)


def test_a_turn_can_be_slowed():
    table = Table(hall())
    bot = table.seat(Bot, standing(0, 0)).bot
    table.play(0.25)
    bot.limit_turning(20 * UNITS_PER_DEGREE)
    bot.turn_to(90 * UNITS_PER_DEGREE)
    table.play(2.25)
    assert bot.me.yaw / UNITS_PER_DEGREE == pytest.approx(40, abs=5)


class Learner(Bot):
    @frozen
    class Options:
        step: int = 1

    def __init__(self):
        self.total = 0
        self.luck = self.random.random()

    def on_spawn(self):
        self.total += self.options.step

    def save(self):
        return {"total": self.total}

    def restore(self, learned):
        self.total = learned["total"]


def play_a_round(**briefing):
    table = Table(hall())
    seat = table.seat(Learner, **briefing)
    table.play(0.5)
    return seat


def test_options_have_defaults_and_what_is_saved_comes_back():
    learned = json.loads(json.dumps(play_a_round().client.learned()))
    assert play_a_round(learned=learned, options=Learner.Options(step=10)).client.learned() == {"total": 11}


def test_its_generator_depends_on_the_seed_alone():
    assert play_a_round(seed=1).bot.luck == play_a_round(seed=1).bot.luck != play_a_round(seed=2).bot.luck


class Scripted(Bot):
    def __init__(self):
        self.script, self.landed = lambda: None, []

    def think(self):
        self.script()

    def on_tag(self, target, human):
        self.landed.append((target, human))


def face_to_face(rules=Rules.BOTPRIZE2012):
    table = Table(hall(), rules)
    seat, other = table.seat(Scripted, standing(0, 0)), dummy(table, standing(400, 0))
    table.play(0.5)
    return table, seat.bot, seen_by(seat, other)


@pytest.mark.parametrize("human", [False, True])
def test_a_tag_lands_with_its_verdict_and_stops_when_no_longer_asked_for(human):
    table, bot, other = face_to_face()
    bot.script = lambda: bot.landed or bot.tag(other, human)
    table.play(3)
    assert bot.landed[0] == (other, human)
    assert {tag.alternate for tag in table.tags()} == {human}
    table.play(3)
    assert table.tags() == []


def test_shooting_with_the_judging_gun_in_hand_takes_up_a_weapon_instead():
    table, bot, other = face_to_face()
    bot.switch_to(Weapon.LINK_GUN)
    assert table.play(2, until=lambda: bot.inventory.current is Weapon.LINK_GUN)
    bot.script = lambda: bot.shoot(other)
    table.play(3)
    assert table.tags() == []
    assert (bot.inventory.current, bot.me.firing) == (Weapon.ASSAULT_RIFLE, 1)


def test_drawing_the_judging_gun_in_mid_burst_tags_nobody():
    table, bot, other = face_to_face()
    bot.shoot(other)
    table.play(1)
    bot.switch_to(Weapon.LINK_GUN)
    table.play(3)
    assert bot.inventory.current is Weapon.LINK_GUN
    assert table.tags() == []


def test_looking_at_a_bystander_does_not_pass_the_verdict_to_them():
    table, bot, other = face_to_face()
    bystander = dummy(table, standing(400, 120))

    def script():
        bot.tag(other, human=True)
        bot.look_at(bot.world.opponents[bystander.connection.player.id])

    bot.script = script
    table.play(4)
    assert {tag.target for tag in table.tags()} == {table.seats[1].slot}


def test_in_a_deathmatch_the_link_gun_is_a_weapon_and_a_tag_is_nothing():
    table, bot, other = face_to_face(Rules.DEATHMATCH)
    give(table, table.seats[0], "link-gun")
    bot.script = lambda: bot.tag(other, human=True)
    table.play(2)
    assert (bot.inventory.current, bot.me.firing) == (Weapon.ASSAULT_RIFLE, 0)
    assert bot.inventory.best() is Weapon.LINK_GUN
