"""The game's JavaScript against the engine: tick by tick, and then over a simulated network."""

import itertools
import math
import random
from collections import Counter

import pytest

from tests.support.arena.browser_rig import BrowserRig
from tests.support.arena.rig import SOUTH
from tests.support.maps.lift_hall import call_lift, lift_hall
from tests.support.web.client_rig import FRAME_MS, Node, Page
from tourney.arena.engine.players import GUNFIRE
from tourney.arena.maps.catalogue import load_map, shipped_maps
from tourney.gamedata.weapons import Weapon

MOTION = ("x", "y", "z", "vx", "vy", "vz", "airborne", "crouched", "dodging", "dodge_lock_ticks")


@pytest.fixture(scope="module")
def node():
    node = Node()
    with node.process:
        yield node


def restless_keys(rng, yaw):
    while True:
        held = {"forward": rng.choice((1, 1, 1, 0, -1)), "right": rng.choice((0, 0, 1, -1))}
        held |= {"crouch": rng.random() < 0.1, "walk": rng.random() < 0.1}
        turn = rng.choice((0, 0, 300, -300))
        for _ in range(rng.randint(3, 30)):
            yaw = (yaw + turn) % 65536
            dodge = rng.randint(1, 4) if rng.random() < 0.06 else 0
            yield {**held, "yaw": yaw, "jump": rng.random() < 0.04, "dodge": dodge}


def engine_trace(rig, person, inputs, fields):
    """The exact body at the start, the inputs with their ticks, and the engine's fields after each."""
    body = {name: person.body[name].tolist() for name in person.body.dtype.names}
    played, trace = [], []
    for keys in inputs:
        played.append({**keys, "tick": rig.game.tick + 1})
        person.send(**played[-1])
        played[-1]["lifts"] = rig.game.world.terrain.lifts["called_tick"].tolist()
        rig.match.advance(rig.game.tick + 1)
        if not person.body["alive"]:
            return {"body": body, "inputs": played[:-1]}, trace
        fired = person.body["noise_tick"][GUNFIRE] == rig.game.tick
        trace.append({"fired": bool(fired), **{name: person.body[name].item() for name in fields}})
    return {"body": body, "inputs": played}, trace


def test_movement_is_the_engines_tick_by_tick_on_every_map(node):
    met = Counter()
    for name in shipped_maps():
        rng, rig = random.Random(name), BrowserRig(load_map(name))
        person, level, recorded = rig.person(), rig.game.level, []
        person.body["invulnerable"] = True
        for x, y, z in [pad.place for pad in level.pads[:2]] + [spot.place for spot in rng.sample(level.nodes, 8)]:
            rig.match.respawn(person.client.player, (x, y, z + 44), None)
            person.body["combo"], person.body["adrenaline"] = rng.random() < 0.2, 100
            keys = itertools.islice(restless_keys(rng, rng.randrange(65536)), 150)
            recorded.append(engine_trace(rig, person, keys, MOTION))
        copies = node.ask("trace", rig, runs=[run for run, _ in recorded])
        for (run, trace), copy in zip(recorded, copies, strict=True):
            for before, keys, real, copied in zip([run["body"], *trace], run["inputs"], trace, copy, strict=False):
                assert max(abs(real[field] - copied[field]) for field in MOTION) < 1e-4, (name, keys, real, copied)
                met.update(copied["noises"])
                met["wall dodge"] += bool(before["airborne"] and real["dodging"] and not before["dodging"])
                met["double jump"] += real["vz"] == 365 - 950 * 0.025
                met["slope or stair"] += (
                    not real["airborne"] and not before["airborne"] and 0 < real["z"] - before["z"] < 15
                )
                met["ticks"] += 1
    assert met["ticks"] > 10_000
    assert min(met[what] for what in ("pad", "land", "wall dodge", "double jump", "slope or stair")) >= 5, met


def test_movement_on_and_around_a_lift_is_the_engines(node):
    rng, rig, met = random.Random(1), BrowserRig(lift_hall()), Counter()
    person = rig.person()
    person.body["invulnerable"] = True
    for _ in range(60):
        rig.run(4.5)
        rig.match.respawn(person.client.player, (rng.choice((-400, -400, -310, -290)), 0, rng.choice((44, 500))), None)
        call_lift(rig.game)
        still = [{"crouch": rng.random() < 0.3}] * rng.randrange(70)
        run, trace = engine_trace(rig, person, [*still, *itertools.islice(restless_keys(rng, 0), 90)], MOTION)
        (copy,) = node.ask("trace", rig, runs=[run])
        for before, real, copied in zip([run["body"], *trace], trace, copy, strict=False):
            assert max(abs(real[field] - copied[field]) for field in MOTION) < 1e-4, (before, real, copied)
            rise = 0 if real["airborne"] else round(real["z"] - before["z"])
            met.update(up=rise == 10, down=rise == -10, flung=real["vz"] > 500, shoved=before["x"] - real["x"] > 17)
    assert min(met[what] for what in ("up", "down", "flung", "shoved")) >= 3, met


@pytest.mark.parametrize("judging", [False, True])
def test_weapons_fire_and_switch_at_the_engines_ticks(node, judging):
    rng, rig = random.Random(3), BrowserRig(judging=judging)
    person = rig.person()
    person.body["owned"], person.body["ammo"], person.body["invulnerable"] = 0b1111111110, 5000, True
    rig.game.world.modes["momentum"] = 0
    inputs = []
    for weapon in [*rng.sample(range(1, 10), 9), *rng.sample(range(1, 10), 9)]:
        inputs.append({"weapon": weapon, "fire": rng.randint(0, 2)})
        for fire in (1, 0, 1 if weapon == Weapon.SHIELD_GUN else 2, 0):  # the shield itself is not predicted
            inputs += [{"fire": fire}] * rng.randint(1, 110 if fire else 30)
    inputs = [{**keys, "fire": min(keys["fire"], 1)} if "weapon" in keys else keys for keys in inputs]
    run, trace = engine_trace(rig, person, inputs, ("weapon", "next_weapon", "charging"))
    (copy,) = node.ask("trace", rig, runs=[run])
    assert [{name: body[name] for name in trace[0]} for body in copy] == trace
    assert {body["weapon"] for body in trace if body["fired"]} == set(range(1, 10))


def settled_page(node, rig=None, **network):
    rig = rig or BrowserRig(judging=True, recording=True)
    page = Page(node, rig, rig.person(), **network)
    page.run(60)
    page.corrections.clear()
    return page


def fidget(page):
    for key in ("KeyW", "KeyD", "Space", "KeyS", "KeyA", "KeyA", "KeyC"):
        page.do("press", key)
        page.do("turn", 700)
        page.run(4 if key == "KeyA" else 17)
        page.do("release", key)
        page.run(1)


@pytest.mark.parametrize(("delay", "jitter", "most"), [(0, 0, 0.01), (80, 0, 0.01), (80, 15, 10)])
def test_movement_starts_in_the_next_frame_and_is_hardly_corrected(node, delay, jitter, most):
    page = settled_page(node, delay=delay, jitter=jitter)
    pressed_at = page.now
    fidget(page)
    assert next(frame["now"] for frame in page.frames if frame.get("camera", {}).get("x")) - pressed_at <= FRAME_MS
    assert any(message.get("dodge") == 4 for message in page.sent)
    assert math.hypot(page.browser.body["x"], page.browser.body["y"]) > 100
    assert max(page.corrections) < most


def test_a_ride_on_a_lift_needs_no_correction_and_keeps_it_underfoot(node):
    page = settled_page(node, BrowserRig(lift_hall()), delay=80)
    page.do("press", "KeyS")
    page.run(36)
    page.do("release", "KeyS")
    page.frames.clear()
    page.run(130)
    assert max(frame["lifts"][0] for frame in page.frames) == 400
    assert all(abs(frame["camera"]["z"] - frame["lifts"][0] - 82) < 25 for frame in page.frames)
    assert max(page.corrections) < 0.01


def test_input_keeps_its_rate_at_three_frames_a_second(node):
    page = settled_page(node, frame_ms=333)
    page.sent.clear()
    page.run(88)
    assert len(page.sent) == pytest.approx(88, abs=1)


def test_what_is_not_predicted_comes_through_although_the_prediction_was_right(node):
    page = settled_page(node)
    page.browser.body["health"] = 57
    page.run(5)
    assert (node.ask("body")["health"], max(page.corrections)) == (57, 0)


def test_a_knock_back_is_smoothed_over(node):
    page = settled_page(node)
    page.browser.body["y"] += 60
    page.frames.clear()
    page.run(30)
    ys = [frame["camera"]["y"] for frame in page.frames]
    assert max(page.corrections) == pytest.approx(60)
    assert max(after - before for before, after in itertools.pairwise(ys)) < 12
    assert ys[-1] == pytest.approx(60, abs=0.5)


@pytest.mark.parametrize("trouble", ["hiccup", "pause", "slower network", "death"])
def test_the_prediction_recovers(node, trouble):
    page = settled_page(node)
    page.do("press", "KeyW")
    if trouble == "hiccup":
        page.up.blocked_until = page.down.blocked_until = page.now + 1500
    elif trouble == "slower network":
        page.up.delay = page.down.delay = 120
    elif trouble == "death":
        page.rig.match.kill(page.browser.client.player)
    page.rig.match.pause(trouble == "pause", None)
    page.run(70)
    page.rig.match.pause(False, None)
    page.run(30)
    page.do("release", "KeyW")
    page.corrections.clear()
    fidget(page)
    assert max(page.corrections) < 0.01


def runner_before(page, weapon):
    page.browser.program.send(f"ADDINV {{Type {weapon.facts.class_name}Pickup}}")
    page.run(8)
    page.do("press", f"Digit{weapon:d}")
    runner = page.rig.bot(600, -800, yaw=SOUTH, name="Runner")
    runner.state["protected_tick"] = 0
    runner.send("CMOVE")
    page.run(45)
    return runner


def test_others_glide_between_uneven_states(node):
    page = settled_page(node, jitter=15)
    runner_before(page, Weapon.SHOCK_RIFLE)
    ys = [frame["players"][0]["y"] for frame in page.frames[-30:]]
    assert [after - before for before, after in itertools.pairwise(ys)] == pytest.approx([484 / 60] * 29, abs=1)


@pytest.mark.parametrize(("delay", "jitter"), [(80, 0), (150, 40)])
@pytest.mark.parametrize(("off_centre", "hit"), [(-22, True), (22, True), (-34, False), (34, False)])
def test_a_beam_hits_a_runner_exactly_where_it_is_drawn(node, off_centre, hit, delay, jitter):
    page = settled_page(node, delay=delay, jitter=jitter)
    runner = runner_before(page, Weapon.SHOCK_RIFLE)
    (drawn,) = page.frames[-1]["players"]
    assert runner.y - drawn["y"] > 25
    angle = math.atan2(drawn["y"], 600) + math.asin(off_centre / math.hypot(drawn["y"], 600))
    page.do("face", {"yaw": angle * 32768 / math.pi, "pitch": 0})
    page.do("press", "Mouse0")
    page.do("release", "Mouse0")
    page.do("turn", 5000)  # a flick goes on after the click
    page.run(2)
    assert [effect["kind"] for frame in page.frames[-3:] for effect in frame["effects"] if effect.get("own")] == [
        "fire",
        "beam",
    ]
    page.run(12)
    assert bool(runner.damage()) == hit


@pytest.mark.parametrize(("delay", "jitter"), [(80, 0), (150, 40)])
def test_a_bolt_tags_a_runner_who_is_led_rightly_as_drawn_and_just_when_it_is_seen_to_hit(node, delay, jitter):
    for lead, tagged in [(0, False), (80, False), (148, True), (220, False)]:  # it runs 148 while the bolt flies
        page = settled_page(node, delay=delay, jitter=jitter)
        runner_before(page, Weapon.LINK_GUN)
        page.run(24)
        (drawn,) = page.frames[-1]["players"]
        page.do("face", {"yaw": math.atan2(drawn["y"] + lead, 600) * 32768 / math.pi, "pitch": 0})
        page.do("press", "Mouse2")
        page.do("release", "Mouse2")
        page.frames.clear()
        page.run(45)
        flight = [(frame["projectiles"][0], frame["players"][0]) for frame in page.frames if frame["projectiles"]]
        seen_to_pass = any(bolt["x"] > runner["x"] for bolt, runner in flight)
        assert (bool(page.rig.tags()), seen_to_pass) == (tagged, not tagged), lead
