import pytest

from tests.support.public_data import PUBLIC_DATA, needs_public_data
from tourney.agent import Bot, Weapon
from tourney.agent.client import BotClient, Briefing
from tourney.gamebots.codec import message_decoder

pytestmark = needs_public_data


class LoggingBot(Bot):
    def __init__(self):
        self.events, self.views = [], {}

    def think(self):
        self.views[self.world.time] = {
            "position": self.me.position,
            "health": self.me.health,
            "weapon": self.inventory.current,
            "visible": [(other.name, other.position, other.weapon, other.firing) for other in self.world.visible],
            "projectiles": [shot.type for shot in self.world.projectiles],
            "available": [item.kind.name for item in self.world.available_items()],
        }

    def on_spawn(self):
        self.events.append("spawn")

    def on_sight(self, opponent):
        self.events.append(("sight", opponent.name))

    def on_pickup(self, kind):
        self.events.append(("pickup", kind.name))

    def on_hit(self, victim, amount, cause):
        self.events.append(("hit", victim.name, amount))

    def on_damage(self, amount, attacker, cause):
        self.events.append(("damage", attacker.name, amount))

    def on_kill(self, victim, killer):
        self.events.append(("kill", victim.name, killer is self.me))

    def on_death(self, killer, cause):
        self.events.append(("death", killer.name))


@pytest.mark.parametrize("chunk", [1 << 20, 1], ids=["whole", "byte by byte"])
def test_the_client_follows_a_game_that_pogamut_played(chunk):
    data = (PUBLIC_DATA / "protocol" / "accepted-by-pogamut.txt").read_bytes()
    client, decoder, commands = BotClient(LoggingBot, Briefing(name="me", seed=0)), message_decoder(), []
    for start in range(0, len(data), chunk):
        commands += client.receive(decoder.feed(data[start : start + chunk]))
    bot, world = client.bot, client.bot.world

    assert [command.keyword for command in commands] == ["READY", "INIT"]
    assert (world.level, len(world.graph.nodes), len(world.items)) == ("DM-Mock", 25, 7)
    assert sum(len(node.links) for node in world.graph.nodes.values()) == 80
    assert bot.events == [
        "spawn",
        ("pickup", "shock-rifle"),
        ("sight", "Enemy"),
        ("pickup", "shock-rifle"),
        ("hit", "Enemy", 45),
        ("damage", "Enemy", 40),
        ("kill", "Enemy", True),
        ("death", "Enemy"),
        "spawn",
    ]
    fight = bot.views[16.0]
    assert (fight["position"], fight["weapon"]) == ((997.9, 6.33, 0), Weapon.SHOCK_RIFLE)
    assert fight["visible"] == [("Enemy", (2097.9, 6.33, 0), Weapon.ASSAULT_RIFLE, 1)]
    assert fight["projectiles"] == ["XWeapons.RocketProj"]
    assert "flak-cannon" in bot.views[10.0]["available"]
    assert "flak-cannon" not in fight["available"]
    assert (bot.views[18.0]["health"], bot.views[18.0]["visible"]) == (60, [])
    assert (bot.me.position, bot.me.health) == ((198, 0, 0), 100)
    assert bot.inventory.loaded() == [Weapon.SHIELD_GUN, Weapon.ASSAULT_RIFLE]
    assert world.scores["DM-Mock.RemoteBot99"] == 1
