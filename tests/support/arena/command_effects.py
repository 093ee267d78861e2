"""For each command that Pogamut sends, a check of what one line of it does to a game like the one it was sent to."""

import math
import re

from pytest import approx as about  # noqa: PT013

from tests.support.arena.rig import WEST, Client, Rig
from tests.support.maps.small_maps import hall
from tourney.gamebots import messages as m
from tourney.gamebots.handshake import Role
from tourney.gamedata.weapons import Weapon

EFFECTS = {}


class Scene(Rig):
    """The bot `me`, an `enemy` in its sight, and a `controller`. `client` is whichever sends the line."""

    def __init__(self, role):
        super().__init__(hall(items=[("health", (200, 200, -44))], floor=-44, name="DM-Mock"), maps=["DM-Other"])
        self.me, self.enemy = self.bot(200, 200, 0), self.bot(1000, -600, 0, yaw=WEST, name="Enemy")
        self.role, self.controller = role, self.control()
        self.sender = self.me if role is Role.BOT else self.controller
        self.run(2)
        self.me.read(), self.enemy.read(), self.controller.read()

    def with_our_ids(self, line):
        line = re.sub(r"[\w.-]*RemoteBot99", self.enemy.id, line)
        return re.sub(r"\{Id (x\.)?ShockRifle", "{Id DM-Mock.ShockRifle", line).replace("HealthPack6", "HealthPack0")


def arguments(line):
    """Read without our codec, so that a fault there cannot hide."""

    def value(text):
        if text.lower() in ("true", "false"):
            return text.lower() == "true"
        try:
            numbers = tuple(map(float, text.split(",")))
        except ValueError:
            return text
        return numbers if len(numbers) == 3 else numbers[0]

    return {name: value(text) for name, text in re.findall(r"\{(\w+) ([^}]*)\}", line)}


def effect(*keywords):
    return lambda check: EFFECTS.update(dict.fromkeys(keywords, check))


def turn_to(bot, point):
    """How far the bot is from facing a point."""
    yaw = math.atan2(point[1] - bot.y, point[0] - bot.x) / math.tau * 65536
    return abs((yaw - bot.yaw + 32768) % 65536 - 32768)


def keywords(messages):
    return [message.keyword for message in messages]


@effect("READY")
def _(s, line, a):
    said = keywords(Client(s, s.role).ask(line))
    assert (said[0], said[1], said[-1], "NAV" in said) == ("SHS", "NFO", "EHS", s.role is Role.BOT)


@effect("PASSWORD")
def _(s, line, a):
    s.controller.send("SETPASS {Password sesame}")
    newcomer, right = s.client(s.role), a["Password"] == "sesame"
    assert keywords(newcomer.ask(line))[:2] == (["PASSWDOK", "SHS"] if right else ["PASSWDWRONG"])
    assert newcomer.connection.closed != right


@effect("INIT")
def _(s, line, a):
    newcomer = s.client(Role.BOT)
    assert keywords(newcomer.ask(line))[:3] == ["CONFCH", "INITED", "SPW"]
    state, [me, *rays] = newcomer.connection.player.state, newcomer.batch(m.Self, m.RayResult)
    assert (me.name, me.team, len(rays)) == (a["Name"], 255, 3 * a.get("AutoTrace", False))
    assert (state["skill"], state["leads"]) == (a["DesiredSkill"], a.get("ShouldLeadTarget", False))
    if "Location" in a:
        assert (me.location[:2], me.rotation) == (a["Location"][:2], a["Rotation"])


@effect("CONF")
def _(s, line, a):
    bot = s.enemy if a.pop("Id", None) else s.me
    [reply] = s.sender.ask(line)
    assert {name: arguments(reply.line())[name] for name in a} == a
    assert (reply.bot_id, bot.report().name) == (bot.id, reply.name)
    assert (bot.speed_factor, bot.turn_rate) == (reply.speed_multiplier, reply.rotation_rate[1])
    assert (bot.manual_spawn, bot.invulnerable) == (reply.manual_spawn, reply.invulnerable)
    bot.send("ADDRAY {Id Default}")
    [first], [second, *rays] = bot.batch(m.BatchStart), bot.batch(m.BatchStart, m.RayResult)
    assert (second.time - first.time, bool(rays)) == (about(reply.vision_time), reply.auto_trace)


@effect("MOVE")
def _(s, line, a):
    first, last, track = a["FirstLocation"], a.get("SecondLocation", a["FirstLocation"]), []
    s.me.send(line)
    s.tick()
    s.until(lambda: track.append(s.me.position[:2]) or s.me.vx == s.me.vy == 0)
    assert min(math.dist(place, first[:2]) for place in track) < 20
    assert math.dist(track[-1], last[:2]) < 25
    s.run(0.6)
    focus = s.enemy.position if "FocusTarget" in a else a.get("FocusLocation")
    if focus is None:
        x, y, _ = (200, 200, 0) if first == last else first
        assert turn_to(s.me, (2 * last[0] - x, 2 * last[1] - y)) < 2000  # the way it came
    elif math.dist(focus[:2], track[-1]) > 25:
        assert turn_to(s.me, focus) < 1


@effect("CMOVE")
def _(s, line, a):
    s.me.send(line)
    s.run(3)
    assert s.me.report().velocity == (440, 0, 0)


@effect("STOP")
def _(s, line, a):
    s.me.send("CMOVE", "SHOOT")
    s.run(1)
    s.me.send(line)
    me = s.me.report()
    assert (me.velocity, me.shooting) == ((0, 0, 0), True)


@effect("TURNTO")
def _(s, line, a):
    s.me.send(line)
    s.run(1)
    assert turn_to(s.me, a["Location"]) < 1 if "Location" in a else s.me.report().rotation == a["Rotation"]


@effect("ROTATE")
def _(s, line, a):
    for _ in range(2):
        s.me.send(line)
        s.run(1)
    turned, still = (s.me.pitch, s.me.yaw) if a.get("Axis") == "Vertical" else (s.me.yaw, s.me.pitch)
    assert (turned % 65536, still) == (2 * a["Amount"] % 65536, 0)


@effect("JUMP")
def _(s, line, a):
    force, heights = a.get("Force", 755), []
    speeds = [min(force, 340), min(max(force - 340, 0), 365) * a.get("DoubleJump", False)]
    s.me.send(line)
    s.until(lambda: heights.append(s.me.z) or not s.me.airborne)
    assert max(heights) == about(sum(speed**2 / 1900 for speed in speeds), abs=3)


@effect("DODGE")
def _(s, line, a):
    s.me.send(line)
    assert (s.me.vx, s.me.vy, s.me.vz) == about((660 * a["Direction"][0], 660 * a["Direction"][1], 210))


@effect("SETWALK")
def _(s, line, a):
    s.me.send(f"SETWALK {{Walk {not a['Walk']}}}", line, "CMOVE")
    me = s.me.report()
    assert (me.walking, me.velocity[0]) == (a["Walk"], 176 if a["Walk"] else 440)


@effect("SETCROUCH")
def _(s, line, a):
    s.me.send(line)
    me = s.me.report()
    assert (me.crouched, me.location[2]) == (a["Crouch"], -15 * a["Crouch"])


@effect("SHOOT")
def _(s, line, a):
    s.me.arm(Weapon.LINK_GUN)
    s.me.send(line)
    s.run(1)
    me = s.me.report()
    assert (me.shooting, me.alt_firing, me.primary_ammo < 70) == (True, a.get("Alt", False), True)
    assert turn_to(s.me, s.enemy.position if "Target" in a else a.get("Location", (900, 200))) < 1
    assert (s.enemy.health < 100) == ("Target" in a)


@effect("STOPSHOOT")
def _(s, line, a):
    s.me.send("SHOOT")
    s.tick()
    s.me.send(line)
    me = s.me.report()
    assert (me.shooting, me.primary_ammo) == (False, 99)


@effect("CHANGEWEAPON")
def _(s, line, a):
    s.me.send("ADDINV {Type XWeapons.ShockRiflePickup}", "SHOOT")
    assert s.me.ask(line) == [m.WeaponPutAway("DM-Mock.AssaultRifle", 100, "XWeapons.AssaultRifle", 4)]
    s.run(0.75)
    assert [changed.id for changed in s.me.read(m.WeaponChanged)] == [a["Id"]]
    me = s.me.report()
    assert (me.weapon, me.shooting) == (a["Id"], False)


@effect("THROW")
def _(s, line, a):
    assert s.me.ask(line) == [m.Thrown("DM-Mock.AssaultRifle")]
    s.run(1)
    assert [item.type for item in s.me.batch(m.Item) if item.dropped] == ["XWeapons.AssaultRiflePickup"]


@effect("PICK")
def _(s, line, a):
    s.me.send("CONF {AutoPickupOff True}", "CHATTR {Health 50}")
    assert s.me.report().health == 50
    s.me.send(line)
    assert [taken.id for taken in s.me.batch(m.PickedUp)] == [a["Id"]]


@effect("COMBO")
def _(s, line, a):
    s.me.send(line)
    assert s.me.report().combo is None
    s.me.send("CHATTR {Adrenaline 100}", line)
    assert s.me.report().combo.lower() == a["Type"].lower()


@effect("ADDRAY")
def _(s, line, a):
    s.me.send("CONF {AutoTrace True}", line)
    [ray] = s.me.batch(m.RayResult)
    end = tuple(start + way * a["Length"] for start, way in zip(s.me.position, a["Direction"], strict=True))
    assert (ray.id, ray.to, ray.fast_trace, ray.result) == (a["Id"], end, a["FastTrace"], False)


@effect("REMOVERAY")
def _(s, line, a):
    s.me.send("CONF {AutoTrace True}", "ADDRAY {Id Default}", line)
    assert len(s.me.batch(m.RayResult)) == (0 if a["Id"] == "All" else 2)


@effect("TRACE", "FTRACE")
def _(s, line, a):
    [reply] = s.sender.ask(line)
    assert (reply.keyword, reply.id) == ({"T": "TRC", "F": "FTR"}[line[0]], a["Id"])
    assert (reply.start, reply.to, reply.result) == (a["From"], a["To"], a["To"][2] < -44)


@effect("GETPATH")
def _(s, line, a):
    start, *steps, end = s.me.ask(line)
    assert (start, steps[-1].location, end) == (m.PathStart(a["Id"]), a["Location"], m.PathEnd())


@effect("CHECKREACH")
def _(s, line, a):
    assert s.me.ask(line) == [m.ReachResult(a["Id"], True, s.me.position, a["Location"])]


@effect("ADDINV")
def _(s, line, a):
    s.sender.send(line)
    added, taken = (s.enemy if "Id" in a else s.me).read()
    assert (added.pickup_type, taken.type, taken.inventory_id) == (a["Type"], a["Type"], added.id)


@effect("GETITC")
def _(s, line, a):
    assert [reply.pickup_type for reply in s.me.ask(line)] == [a["Type"]]


@effect("MESSAGE")
def _(s, line, a):
    assert s.sender.ask(line) == []
    heard = [(chat.text, chat.control_server) for chat in s.enemy.read(m.Chat)]
    assert heard == [(a["Text"].replace("{", "_"), s.role is Role.CONTROL)] * a["Global"]


@effect("PING")
def _(s, line, a):
    assert s.sender.ask(line) == [m.Pong(2.0 if s.role is Role.BOT else None)]


@effect("RESPAWN")
def _(s, line, a):
    bot = s.enemy if "Id" in a else s.me
    s.sender.send(line)
    assert bot.read()[:2] == [m.Died(None, "Engine.DamageType", "%o was killed by %k.", *[False] * 5), m.Spawned()]
    assert bot.deaths == 1
    if "StartLocation" in a:
        assert (bot.position, bot.yaw) == (a["StartLocation"], a["StartRotation"][1])


@effect("DISCONNECT")
def _(s, line, a):
    s.me.send(line)
    assert (s.me.connection.closed, s.enemy.read()) == (True, [m.Left(s.me.id, "Bot")])
    assert [score.id for score in s.controller.batch(m.Score)] == [s.enemy.id]


@effect("GETMAPS")
def _(s, line, a):
    assert s.sender.ask(line) == [m.MapsStart(), m.MapName("DM-Other"), m.MapName("DM-Mock"), m.MapsEnd()]


@effect("GETPLRS")
def _(s, line, a):
    start, *players, end = s.sender.ask(line)
    assert (start, end) == (m.PlayersStart(), m.PlayersEnd())
    assert [(p.id, p.location) for p in players] == [(bot.id, bot.position) for bot in (s.me, s.enemy)]


@effect("GETNAVS")
def _(s, line, a):
    said = keywords(s.sender.ask(line))
    assert (said[0], said.count("NAV"), said.count("ENGP"), said[-1]) == ("SNAV", 26, 26, "ENAV")


@effect("GETINVS")
def _(s, line, a):
    assert keywords(s.sender.ask(line)) == ["SINV", "INV", "EINV"]


@effect("STARTPLRS")
def _(s, line, a):
    s.sender.send("ENDPLRS", "ADDBOT", line)
    assert len(s.sender.batch(m.Player)) == 2 * a["GBBots"] + a["UnrealBots"]


@effect("ENDPLRS")
def _(s, line, a):
    s.sender.send(line)
    s.run(3)
    assert s.sender.read() == [m.Alive(3), m.Alive(4), m.Alive(5)]


@effect("ADDBOT")
def _(s, line, a):
    assert s.sender.ask(line) == [m.Joined("DM-Mock.GBxBot2", a["Name"])]
    state = s.game.by_id["DM-Mock.GBxBot2"].state
    start = state["x"], state["y"]
    s.run(1)
    assert (state["skill"], (state["x"], state["y"]) != start) == (a["Skill"], True)


@effect("SETGAMESPEED")
def _(s, line, a):
    assert (s.sender.ask(line), s.match.speed) == ([], a["Speed"])


@effect("PAUSE")
def _(s, line, a):
    pausing = a["PauseBots"] or a["PauseAll"]
    s.me.send("CMOVE")
    s.sender.send(f"PAUSE {{PauseBots {not pausing}}}")
    notice, info = s.sender.ask(line)
    assert notice.keyword == ("PAUSED" if pausing else "RESUMED")
    assert (info.bots_paused, info.game_paused) == (a["PauseBots"], a["PauseAll"])
    s.run(1)
    assert (s.me.x == 200, s.game.time == 2) == (pausing, a["PauseAll"])


@effect("KICK")
def _(s, line, a):
    assert s.sender.ask(line) == [m.Left(a["Id"], "Enemy")]
    assert (s.enemy.read(), s.enemy.connection.closed) == ([m.Finished()], True)


@effect("KILL")
def _(s, line, a):
    s.sender.send(line)
    assert (s.enemy.keywords(), [killed.id for killed in s.me.read()]) == (["DIE"], [a["Id"]])
    assert [player.weapon for player in s.sender.batch(m.Player)] == ["XWeapons.AssaultRifle", None]


@effect("CHATTR")
def _(s, line, a):
    s.sender.send(line)
    assert s.enemy.report().health == a["Health"]


@effect("CONFGAME")
def _(s, line, a):
    s.me.send("RESPAWN")
    assert s.sender.ask(line) == [m.Restart(started=True), m.Restart(finished=True)]
    assert [(score.score, score.deaths) for score in s.sender.batch(m.Score)] == [(0, 0), (0, 0)]


@effect("SETLOCK")
def _(s, line, a):
    s.sender.send(line)
    assert [not s.arena.has_room(role) for role in Role] == [a["BotServer"], a["ControlServer"], False]


@effect("SPAWNACTOR")
def _(s, line, a):
    s.sender.send(line)
    assert [(item.type, item.location) for item in s.enemy.batch(m.Item) if item.dropped] == [
        (a["Type"], a["Location"])
    ]


@effect("SENDCTRLMSG")
def _(s, line, a):
    s.sender.send(line)
    assert (s.enemy.read(), s.me.read()) == ([m.ControlMessage(a["Type"], {"PI1": str(int(a["PI1"]))})], [])


@effect("CHANGEMAP")
def _(s, line, a):
    assert s.sender.ask(line) == s.me.read() == [m.MapChanging(a["MapName"]), m.Finished()]
    assert (s.match.next_map, any(map(s.arena.has_room, Role))) == (a["MapName"], False)
