"""What a bot is written against. docs/reference/bot-api.md is the guide; the names here are the public ones.

Start with `bot`, the class that an author extends. `client` runs one: it feeds the server's messages to `world` and
`inventory`, calls the bot's hooks, and has `controls` turn what the bot asked for into commands. `navigator` follows a
`route` over the graph in `navigation`, and `judge` lets any bot judge its opponents.
"""

from judging.votes import Rules
from tourney.agent.bot import Bot
from tourney.agent.judge import Judge, Opinion
from tourney.agent.navigator import Journey
from tourney.agent.world import Figure, Item, Me, Opponent
from tourney.gamebots.values import Vec
from tourney.gamedata.geometry import UNITS_PER_DEGREE, ahead, bearing, elevation, flat_distance, turn_between
from tourney.gamedata.items import Category, ItemKind
from tourney.gamedata.weapons import Weapon

__all__ = [
    "UNITS_PER_DEGREE",
    "Bot",
    "Category",
    "Figure",
    "Item",
    "ItemKind",
    "Journey",
    "Judge",
    "Me",
    "Opinion",
    "Opponent",
    "Rules",
    "Vec",
    "Weapon",
    "ahead",
    "bearing",
    "elevation",
    "flat_distance",
    "turn_between",
]
