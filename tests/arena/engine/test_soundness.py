"""Seeded games that must keep the world whole. Compiled code checks no bounds, so a fault would not raise."""

import math
import random
import typing

import attrs
import numpy as np
import pytest

from tests.support.arena.pogamut import parse
from tests.support.arena.rig import Client, Rig
from tests.support.maps.small_maps import box, hall, ramp
from tourney.arena.engine import players
from tourney.arena.engine.physics.collision import deepest_wall
from tourney.arena.maps.catalogue import load_map
from tourney.gamebots import commands as c
from tourney.gamebots.handshake import Role
from tourney.gamebots.values import Rot, Vec
from tourney.gamebots.vocabulary import Command
from tourney.gamedata.items import ITEM_KINDS
from tourney.gamedata.weapons import Weapon as W

KINDS = [kind for kind in vars(c).values() if Command in getattr(kind, "__bases__", ())]
HINTS = {kind: typing.get_type_hints(kind, include_extras=True) for kind in KINDS}
NUMBERS = [0, 1, -1, 0.05, 0.5, 2, 7, 44, 100, 340, 755, -3000, 65536, 1e-320, 2**31, -(2**31), 1e18, 1e308]
NOT_NUMBERS = [math.nan, math.inf, -math.inf]
WORDS = ["best", "Default", "All", "None", "Vertical", "xGame.ComboSpeed", "xGame.ComboInvis", "{", "\n", "x" * 300]
WORDS += [kind.class_name for kind in ITEM_KINDS.values()]


def states_of_a_brawl(seed):
    rig, rng = Rig(load_map("DM-Warren"), seed=seed), random.Random(0)
    bot, control = rig.bot(), rig.control()
    control.send(*["ADDBOT {Skill 5}"] * 4)
    for tick in range(1200):
        if tick % 20 == 0:
            bot.send(f"SHOOT {{Target {rng.choice(list(rig.game.by_id))}}}", f"ROTATE {{Amount {tick}}}", "CMOVE")
        rig.tick()
        world = rig.game.world
        yield world.players[:5].tobytes(), world.items.tobytes(), world.projectiles[:32].tobytes(), bot.raw()


def test_the_same_seed_and_commands_give_the_same_state_on_every_tick():
    assert all(one == other for one, other in zip(states_of_a_brawl(1), states_of_a_brawl(1), strict=True))
    assert any(one != other for one, other in zip(states_of_a_brawl(1), states_of_a_brawl(2), strict=True))


def test_the_state_does_not_depend_on_how_far_each_step_goes():
    def final_state(ticks_a_step):
        rig = Rig(load_map("DM-Warren"), seed=1)
        for _ in range(4):
            rig.arena.add_native("Rex", 5)
        for _ in range(2000 // ticks_a_step):
            rig.tick(ticks_a_step)
        return rig.game.world.players.tobytes()

    assert final_state(1) == final_state(1000)


def cell():
    """A small room whose walls, roof and shelf are 2 thick, on a wide floor that would catch whoever got out."""
    walls = [box(-302, -302, 0, -300, 302, 400), box(300, -302, 0, 302, 302, 400)]
    walls += [box(-302, -302, 0, 302, -300, 400), box(-302, 300, 0, 302, 302, 400)]
    fittings = [box(-300, 100, 120, 0, 300, 122), box(-300, -300, 62, -150, -150, 64), box(-20, -20, 0, 20, 20, 400)]
    roof, floor = box(-302, -302, 400, 302, 302, 402), box(-302, -302, -2, 302, 302, 0)
    return hall(
        *walls, *fittings, roof, floor, ramp(0, -300, 300, -150, 300), ramp(100, 200, 300, 300, 380 / 2), floor=-500
    )


def brawl(rig, places, seed, seconds):
    """Crowds unkillable bots together with rockets, combos and shields, and yields each of them on every tick."""
    rng = random.Random(seed)
    bots = [rig.bot(x, y, z + 44) for x, y, z in places]
    for bot in bots:
        bot.send("CONF {Invulnerable True} {SynchronousOff True} {SpeedMultiplier 2}")
        bot.arm(rng.choice([W.ROCKET_LAUNCHER, W.SHOCK_RIFLE, W.FLAK_CANNON, W.SHIELD_GUN, W.BIO_RIFLE]))
    for _ in range(seconds * 4):
        for bot in bots:
            x, y, z = (value + rng.uniform(-150, 150) for value in rng.choice(bots).position)
            bot.state["ammo"] = 30
            bot.send(
                f"MOVE {{FirstLocation {x},{y},{z}}}",
                rng.choice([f"SHOOT {{Location {x},{y},{z}}} {{Alt {rng.random() < 0.4}}}"] * 3 + ["STOPSHOOT"]),
                rng.choice(["JUMP {DoubleJump True}", "DODGE {Direction 1,1,0} {Wall True}", "PING", "PING"]),
                f"SETCROUCH {{Crouch {rng.random() < 0.3}}}",
            )
        for _ in range(10):
            rig.tick()
            yield from bots


def assert_clear_of_solids(rig, bot):
    x, y, z = bot.position
    feet, head = z - bot.half_height, z + bot.half_height
    assert deepest_wall(rig.game.world.terrain, x, y, feet + 0.1, head - 0.1)[0] < 0.1, bot.position


@pytest.mark.parametrize("seed", range(3))
def test_blasts_and_crowding_push_nobody_through_a_thin_wall_or_floor(seed):
    rig, fastest = Rig(cell(), seed=seed), 0
    for bot in brawl(rig, [(-100, 0, 0)] * 16, seed, seconds=40):
        assert max(abs(bot.x), abs(bot.y)) < 275.1
        assert bot.half_height - 0.1 < bot.z < 400.1 - bot.half_height
        assert_clear_of_solids(rig, bot)
        fastest = max(fastest, math.hypot(bot.vx, bot.vy))
    assert fastest > 1200


@pytest.mark.parametrize("name", ["DM-Warren", "DM-Kiln"])
def test_nor_into_anything_on_a_shipped_map(name):
    rig = Rig(load_map(name))
    for bot in brawl(rig, [start.place for start in rig.game.level.starts[:2]] * 5, 0, seconds=40):
        assert bot.deaths == 0
        assert_clear_of_solids(rig, bot)


def absurd_value(hint, rig, rng):
    def number():
        return rng.choice(NOT_NUMBERS if rng.random() < 0.05 else NUMBERS)

    if hint in (Vec, Rot):
        x, y, z = rng.choice(rig.game.level.nodes).place
        return rng.choice([(number(), number(), number()), (x, y, number()), (x, y, z + 44), (x, y, z + 44)])
    if hint is str:
        things = [rig.game.weapon_id(rng.randint(1, 9)), rig.game.item_id(rng.randrange(30)), "DM-Warren.PathNode60"]
        shot = f"ProID{rig.game.state['serial'] - rng.randrange(3)}"
        return rng.choice([rng.choice(pool) for pool in (WORDS, WORDS, things, [shot], [*rig.game.by_id, "x"] * 2)])
    if hint in (int, float, bool):
        return rng.random() < 0.5 if hint is bool else number()
    if hint == dict[str, str]:
        return {rng.choice(["UpdateTime", "All", "Async", "PF1", "PI1"]): str(number())}
    return None if rng.random() < 0.4 else absurd_value(typing.get_args(hint)[0], rig, rng)


def absurd_command(rig, rng):
    rare = (c.Quit, c.DropBots, c.ChangeMap, c.Pause, c.SetPassword, c.Ready, c.GetNavPoints, c.AddBot)
    kind = rng.choice(KINDS + [c.Shoot, c.AddInventory, c.ChangeWeapon, c.Move, c.Init] * 5)
    if kind in rare and rng.random() < 0.7:
        kind = c.Shoot
    return kind(*(absurd_value(HINTS[kind][name], rig, rng) for name in attrs.fields_dict(kind)))


def mangled(line, rng):
    """The line with numbers that the codec would never write, and now and then cut or spliced."""
    line = line.replace("0.00", rng.choice(["0.00", "0.00", "NaN", "1e999", "-1.7E308", "0x1F", ""]), 1)
    cut, resume = sorted(rng.randrange(len(line) + 1) for _ in range(2))
    return line if rng.random() < 0.9 else line[:cut] + chr(rng.randrange(256)) + line[resume:]


def assert_whole(rig):
    world, state = rig.game.world, rig.game.state
    everyone, shots = world.players, world.projectiles[world.projectiles["live"]]
    living = everyone[everyone["alive"]]
    assert set(np.flatnonzero(everyone["present"])) == set(rig.game.participants) >= set(shots["owner"])
    for name in ("x", "y", "z", "vx", "vy", "vz"):
        assert (np.abs(np.concatenate([living[name], shots[name]])) < 1e6).all()
    assert living["present"].all()
    assert (np.abs(living["pitch"]) <= 18000).all()
    assert np.isfinite(living["yaw"]).all()
    for name, least, most in (("health", 1, 199), ("armour", 0, 150), ("ammo", 0, 400), ("weapon", 1, 9)):
        assert ((least <= living[name]) & (living[name] <= most)).all()
    assert (living["owned"] >> living["weapon"] & 1).all()
    assert set(living["target"][living["aim"] == players.AIM_PLAYER]) <= set(rig.game.participants)
    assert set(living["attacker"]) <= {players.NOBODY, *rig.game.participants}
    assert state["hit_count"] == state["event_count"] == 0


@pytest.mark.parametrize("seed", range(4))
def test_absurd_commands_in_any_state_leave_the_game_whole(seed):
    """Half go through the codec, and half are handed over as in lockstep, where NaN can get through."""
    rig, rng = Rig(load_map("DM-Warren"), seed=seed, judging=seed % 2 == 1, recording=True), random.Random(seed)
    clients, deaths = [], 0
    for _ in range(1200):
        clients = [client for client in clients if not client.connection.closed]
        if len(clients) < 12:
            clients.append(Client(rig, rng.choice([Role.BOT, Role.BOT, *Role])))
        for client in rng.choices(clients, k=8):
            command = absurd_command(rig, rng)
            if rng.random() < 0.5:
                client.connection.receive(command)
            else:
                client.send(mangled(command.line(), rng))
        rig.tick(rng.randrange(4))
        assert_whole(rig)
        deaths = max(deaths, rig.game.world.players["deaths"].max())
        for client in clients:
            client.raw()
        rig.match.dispatcher.take_journal().to_line()
        if rng.random() < 0.05:
            rig.match.pause(False, False)
            rig.match.password, rig.match.frag_limit = None, 0
    assert rig.game.time > 20
    assert deaths > 0


def test_a_game_with_more_players_shots_and_drops_than_there_is_room_for():
    rig = Rig(hall(size=20000), recording=True)
    bots = [rig.bot(100 * (n % 7), 100 * (n // 7) + 1) for n in range(48)]
    for bot in bots:
        bot.send("CONF {SynchronousOff True}", "THROW", "RESPAWN", "THROW", "RESPAWN")
        bot.send("CONF {Invulnerable True} {AutoPickupOff True}")
        bot.send("ADDINV {Type XWeapons.FlakCannonPickup}", "CHANGEWEAPON {Id best}")
        bot.send("TURNTO {Rotation 18000,0,0}", "SHOOT")
    rig.run(3.1)
    assert rig.game.world.projectiles["live"].sum() > 1000
    assert (rig.game.world.items["gone_tick"] > rig.game.tick).sum() == 64
    assert_whole(rig)
    bots[0].ask("CONF {SynchronousOff False}")
    rig.run(0.25)
    assert sum(word == "PRJ" for word, _ in parse(bots[0].raw())) > 500
