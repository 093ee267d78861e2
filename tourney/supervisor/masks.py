"""The disguises of one round: an alias and an opaque id for each seat, and the order of joining."""

import random

from attrs import define

_ALIASES = """
    Agate Alder Amber Anvil Aspen Badger Basalt Beacon Birch Bison Bramble Brass Cairn Cedar Cinder Cobalt Comet Condor
    Copper Coral Crane Delta Dingo Dune Ember Ermine Fennel Ferret Fjord Flint Gale Garnet Gecko Glacier Granite Gull
    Harbor Hazel Heron Ibex Indigo Jackal Jasper Juniper Kelp Kestrel Lark Lichen Lynx Magpie Maple Marlin Marten Mesa
    Mica Nettle Nickel Ocelot Onyx Osprey Otter Pebble Pike Plover Puma Quartz Quill Raven Reef Rook Rowan Sable Sage
    Shale Slate Sorrel Spruce Stoat Swift Talon Tern Thistle Topaz Tundra Umber Viper Walnut Willow Wren Yarrow Zephyr
""".split()  # noqa: SIM905


@define
class Masks:
    aliases: list[str]  # by seat
    opaque_ids: dict[str, str]  # by alias
    join_order: list[int]  # of seats
    round_started: bool = False


def draw_masks(seats: int, seed: int) -> Masks:
    """Nothing but the seed and the number of seats goes in, so nothing about a player can come out."""
    dice = random.Random(seed)
    aliases = dice.sample(_ALIASES, seats)
    numbers = dice.sample(range(100_000, 1_000_000), seats)
    opaque_ids = {alias: f"Player{number}" for alias, number in zip(aliases, numbers, strict=True)}
    return Masks(aliases, opaque_ids, dice.sample(range(seats), seats))
