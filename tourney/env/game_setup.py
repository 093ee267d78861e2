"""Builds the arrays of `tourney.env.compiled.state`, and sets them for the start of an episode."""

from collections.abc import Sequence

import numpy as np

from tourney.agent.policy.observing import ME
from tourney.agent.policy.routes import route_tables, spot_items
from tourney.agent.world import World
from tourney.arena.engine.players import NOBODY
from tourney.arena.engine.senses import room_to_perceive
from tourney.arena.engine.world import EngineWorld
from tourney.arena.game.map_messages import describe_map
from tourney.arena.game.state import Game
from tourney.arena.maps.model import Map
from tourney.arena.options import GameOptions
from tourney.env.compiled.state import REWARD_PARTS, SEAT, SPARRING, EnvGame, Routes
from tourney.gamedata.weapons import Weapon, rate
from tourney.seeds import derive
from tourney.tracks import POSE

_RATED_DISTANCES = range(50, 4000, 100)


def round_seed(seed: int) -> int:
    """An episode is the first round of a tournament with its seed."""
    return derive(seed, "round", 1)


def build_routes(level: Map) -> Routes:
    """From the handshake that a bot would get."""
    game = Game(level, GameOptions())
    known = World(describe_map(game), "")
    spots = {item.id: spot for spot, item in enumerate(spot_items(known))}
    return Routes(
        **route_tables(known),
        spot_of_item=np.array([spots[game.item_id(row)] for row in range(len(level.items))], np.int64),
        ratings=np.array([[rate(each, far) for far in _RATED_DISTANCES] for each in (Weapon.SHIELD_GUN, *Weapon)]),
        best_distances=np.array([0.0, *(weapon.facts.best_distance for weapon in Weapon)]),
    )


def build_game(world: EngineWorld, routes: Routes, players: int, learners: int, batches: int = 0) -> EnvGame:
    return EnvGame(
        world=world,
        routes=routes,
        seats=np.zeros(players, SEAT),
        me=np.zeros(players, ME),
        sparring=np.zeros(players, SPARRING),
        ammo=np.zeros((players, len(Weapon) + 1), np.int64),
        expected_at=np.tile(routes.spots["first_appears"], (players, 1)),
        parts=np.zeros((learners, len(REWARD_PARTS))),
        rng=np.zeros(1, np.uint64),
        found=room_to_perceive(world),
        poses=np.zeros((batches, players), POSE),
        in_view=np.zeros((batches, players), np.int64),
    )


def seat_players(game: EnvGame, seed: int, seat_of_slot: Sequence[int], spars: Sequence[bool]) -> None:
    """`seed` is the round's. The learners have the first seats, and `spars` goes by seat."""
    game.rng[0] = derive(seed, "sparring")
    for slot, seat in enumerate(seat_of_slot):
        game.seats[slot] = seat if seat < len(game.parts) else NOBODY, 0, spars[seat]
