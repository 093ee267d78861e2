"""Our bots where the referee sees no tags: without a judging gun, and with the BotPrize mod's."""

import pytest

from judging.votes import Rules
from tests.support.maps.small_maps import hall
from tests.support.tournaments import Brawler
from tourney.agent import Bot, Weapon
from tourney.agent.client import BotClient, Briefing
from tourney.arena.options import GameOptions
from tourney.arena.server import Arena
from tourney.gamebots import commands as c
from tourney_bots.ice.bot import Ice
from tourney_bots.stand_in import StandIn


def commands_of(kind, seconds, judging_gun=False, rules=Rules.BOTPRIZE2012, **briefing):
    """What it says, until its first vote, facing an opponent that can neither hurt nor be hurt. Also the two."""
    arena, said = Arena(hall(size=2000), GameOptions(seed=1, judging=judging_gun)), []
    other, own = arena.connect_bot(), arena.connect_bot()
    other.receive(c.Init(location=(800, 800, 44)))
    other.player.state["invulnerable"] = other.player.state["frozen"] = True
    client = BotClient(kind, Briefing(name="Judge", seed=1, rules=rules, by_ballot=True, **briefing))
    while arena.match.game.time < seconds and not any(isinstance(each, c.Vote) for each in said[-20:]):
        for command in client.receive(own.take()):
            said.append(command)
            own.receive(command)
        if own.player:
            own.player.state["invulnerable"] = True
            arena.step(arena.match.game.tick + 10)
    return said, client.bot, other.player


@pytest.mark.parametrize("kind", [Ice, StandIn])
def test_the_shipped_judges_vote_without_owning_a_link_gun(kind):
    options = Ice.Options(threshold=10) if kind is Ice else None
    said, bot, other = commands_of(kind, 120, options=options, learned=options and Ice.load(options))
    assert [each.target for each in said if isinstance(each, c.Vote)] == [other.id]
    assert Weapon.LINK_GUN not in bot.inventory
    assert kind is StandIn or bot.pending_verdict(bot.world.opponents[other.id]) is None


def test_a_ballot_is_confirmed_without_a_shot():
    said, bot, other = commands_of(Brawler, 30, options=Brawler.Options(says_human=True))
    assert (c.Vote(other.id, True) in said, bot.judged) == (True, {other.id})
    assert not any(isinstance(each, c.Shoot) for each in said)


def test_with_the_mods_gun_a_tag_is_fired_and_handed_in_once_it_lands():
    said, bot, other = commands_of(Brawler, 30, judging_gun=True, options=Brawler.Options(says_human=True))
    assert said.index(c.Shoot(other.id, None, True)) < said.index(c.Vote(other.id, True))
    assert Weapon.LINK_GUN not in bot.inventory.loaded()


def test_under_deathmatch_rules_nobody_votes():
    class Eager(Bot):
        def think(self):
            for other in self.world.opponents.values():
                self.tag(other, True)

    assert any(isinstance(each, c.Vote) for each in commands_of(Eager, 1)[0])
    assert not any(isinstance(each, c.Vote) for each in commands_of(Eager, 1, rules=Rules.DEATHMATCH)[0])
