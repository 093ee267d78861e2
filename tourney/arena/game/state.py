"""One game on one map: the engine's arrays, who is playing, and the names that the protocol gives to things."""

import math
import struct
from collections.abc import Set
from typing import Any

import numpy as np
from attrs import Factory, define

from judging.votes import Kind
from tourney.arena.engine import players, senses
from tourney.arena.engine.jit.compiling import direct
from tourney.arena.engine.jit.records import Record, by_attribute
from tourney.arena.engine.physics.collision import TOUCH, deepest_wall, floor_and_ceiling
from tourney.arena.engine.snapshot import Appearance, Condition, take_snapshot
from tourney.arena.engine.tick import advance
from tourney.arena.engine.world import build_world, put_item
from tourney.arena.game.early_turns import EarlyTurns
from tourney.arena.game.shuffled_damage import damage_factors
from tourney.arena.maps.model import Map, Place
from tourney.arena.options import GameOptions
from tourney.gamebots.values import Rot, Vec
from tourney.gamebots.vocabulary import Message
from tourney.gamedata import physics
from tourney.gamedata.items import ITEM_KINDS, WEAPON_KINDS, ItemKind
from tourney.gamedata.weapons import Weapon

_SPARE_ITEMS = 16  # for a controller to place
_HIGHEST_START = 10_000.0  # above the floor
_ID_CLASSES = {Kind.NATIVE: "GBxBot", Kind.HUMAN: "ObservedPlayer"}
_EVENT = struct.Struct("7q?7x")  # a row of `EngineWorld.events`


@define(eq=False)
class Participant:
    """A player in the game: its identity, its row in the engine, and where its messages go."""

    slot: int
    id: str
    name: str
    kind: Kind
    state: Record  # a view of the engine's row
    row: Any  # the same row with its fields as attributes, which is quicker
    outbox: list[Message] | None = None  # of the connection that plays it
    observers: list[list[Message]] = Factory(list)  # the outboxes of those who watch it
    unread: Set[type] = frozenset()  # messages that a bot in this process would ignore, and need not be built

    def wants(self, kind: type) -> bool:
        """Whether a message of this kind is worth building."""
        return kind not in self.unread or bool(self.observers)

    def send(self, *messages: Message) -> None:
        if self.outbox is not None:
            self.outbox += messages
        for outbox in self.observers:
            outbox += messages

    def send_to_observers(self, message: Message) -> None:
        for outbox in self.observers:
            outbox.append(message)


class Game:
    """Owns the engine's arrays, steps them, and knows which player has which slot."""

    def __init__(self, level: Map, options: GameOptions) -> None:
        self.level, self.judging, self.tick = level, options.judging, 0
        self.item_kinds = [ITEM_KINDS[spot.kind] for spot in level.items]
        placed = [(kind, spot.place) for kind, spot in zip(self.item_kinds, level.items, strict=True)]
        self.world = build_world(level, placed, options.seed, _SPARE_ITEMS)
        self.early_turns = EarlyTurns(level)
        self.state: Record = self.world.game[0]
        self.row, self._player_rows = by_attribute(self.world.game)[0], by_attribute(self.world.players)
        self.state["judging"], self.state["recording"] = options.judging, options.recording
        self.state["weapon_stay"], self.state["damage_scale"] = options.weapon_stay, options.damage_scale
        self.participants: dict[int, Participant] = {}  # by slot
        self.by_id: dict[str, Participant] = {}
        self.weapon_throwing = True
        self.guards_verdicts = options.judging  # stops the judging gun when its target is lost
        self.weapon_ids = ("", *(self.id_of(weapon.facts.name) for weapon in Weapon))
        self.item_rows = by_attribute(self.world.items)
        self._joined = 0
        self._found = senses.room_to_perceive(self.world)
        self._sightings, self._events = self._found.data, self.world.events.view(np.uint8).data
        self._snapshots: dict[int, tuple[Appearance, Condition]] = {}  # by slot
        self._take_snapshot = direct(take_snapshot, self.world, 0)
        self._advance = direct(advance, self.world, 0)
        self._perceive = direct(senses.perceive, self.world, 0, 0, 0, self._found)
        for row, kind in zip(self.world.items, self.item_kinds, strict=False):
            if options.judging and kind.weapon is Weapon.LINK_GUN:
                row["gone_tick"] = 0  # everyone has one, with endless ammo
        if options.shuffle_weapons is not None:
            for weapon, factor in damage_factors(options.shuffle_weapons).items():
                for field in ("damage", "max_damage"):
                    self.world.modes[field][weapon] = np.round(self.world.modes[field][weapon] * factor)
        if options.judging:
            self._make_link_gun_harmless()

    def _make_link_gun_harmless(self) -> None:
        modes = self.world.modes[Weapon.LINK_GUN]
        modes[1] = modes[0]
        modes["alt"], modes["cost"] = (0, 1), 0

    @property
    def time(self) -> float:
        return self.tick * players.TICK

    @property
    def full(self) -> bool:
        return len(self.participants) >= players.MAX_PLAYERS

    def advance(self, until_tick: int) -> None:
        self.tick = self._advance(self.world, until_tick)
        self._snapshots.clear()

    def take_events(self) -> list[tuple[Any, ...]]:
        count = self.row.event_count
        if not count:
            return []
        self.row.event_count = 0
        return list(_EVENT.iter_unpack(self._events[: count * _EVENT.size]))

    def snapshot(self, slot: int) -> tuple[Appearance, Condition]:
        """A player as of the last tick."""
        if slot not in self._snapshots:
            self._snapshots[slot] = self._take_snapshot(self.world, slot)
        return self._snapshots[slot]

    def perceive(self, viewer: Participant, since_tick: int, wanted: int) -> list[int]:
        return self._sightings[: self._perceive(self.world, viewer.slot, since_tick, wanted, self._found)].tolist()

    def join(self, name: str, kind: Kind) -> Participant:
        """The player comes to life at the next `advance`."""
        slot = min(set(range(players.MAX_PLAYERS)) - set(self.participants))
        life = self.world.players[slot]["life"]
        self.world.players[slot] = np.zeros((), players.PLAYER)
        state = self.world.players[slot]
        state["present"], state["speed_factor"], state["turn_rate"] = True, 1.0, physics.TURN_RATE
        state["view_cosine"], state["wanted_item"], state["life"] = senses.PERIPHERAL_COSINE, -1, life
        state["weapon"] = Weapon.ASSAULT_RIFLE
        self.state["player_count"] = max(self.state["player_count"], slot + 1)
        player_id = self.id_of(f"{_ID_CLASSES.get(kind, 'ObservedRemoteBot')}{self._joined}")
        self._joined += 1
        self._snapshots.pop(slot, None)
        player = Participant(slot, player_id, name, kind, state, self._player_rows[slot])
        self.participants[slot] = self.by_id[player_id] = player
        return player

    def leave(self, player: Participant) -> None:
        del self.participants[player.slot], self.by_id[player.id]
        player.state["present"] = player.state["alive"] = False
        shots, others = self.world.projectiles, self.world.players
        shots["live"][shots["owner"] == player.slot] = False
        # Nothing that was meant for this player may pass to the next who takes the slot.
        shots["meant_for"][shots["meant_for"] == player.slot] = players.MAX_PLAYERS
        others["attacker"][others["attacker"] == player.slot] = players.NOBODY
        for other in self.participants.values():
            if other.state["aim"] == players.AIM_PLAYER and other.state["target"] == player.slot:
                other.state["aim"] = players.AIM_POINT
                if self.is_judging(other):
                    other.state["trigger"] = players.RELEASED

    def is_judging(self, player: Participant) -> bool:
        """Whether the player's next shot would be a verdict, which must be kept from landing on somebody else."""
        return self.guards_verdicts and (player.row.next_weapon or player.row.weapon) == Weapon.LINK_GUN

    def set_start(self, player: Participant, location: Vec | None, rotation: Rot | None) -> None:
        """Where the player's next life begins. A place where nobody could stand gives a player start."""
        if location and any(location) and math.isfinite(sum(location) + sum(rotation or ())):
            x, y, z = map(float, location)
            knee = z - physics.HALF_HEIGHT + physics.STEP_HEIGHT
            free = deepest_wall(self.world.terrain, x, y, knee, z + physics.HALF_HEIGHT)[0] <= TOUCH
            if free and z - floor_and_ceiling(self.world.terrain, x, y, knee)[0] < _HIGHEST_START:
                state = player.state
                state["start_x"], state["start_y"], state["start_z"] = x, y, z
                state["start_yaw"], state["has_start"] = rotation[1] if rotation else 0.0, True

    def reset_match(self) -> None:
        items, placed = self.world.items, len(self.level.items)
        items["gone_tick"][placed:] = 0
        items["back_tick"][:placed] = items["first_tick"][:placed] + self.tick
        self.world.projectiles["live"] = False
        for field in ("score", "deaths", "adrenaline", "spree", "noise_tick"):
            self.world.players[field] = 0
        self.state["match_tick"], self.state["blood_drawn"] = self.tick, False

    def place_item(self, kind: ItemKind, place: Place) -> None:
        """An item that can be taken once. Past the spare rows, the oldest makes way."""
        self.state["serial"] += 1
        placed = len(self.level.items)
        spare = self.world.items[placed : placed + _SPARE_ITEMS]
        index = placed + int(np.lexsort((spare["serial"], spare["gone_tick"]))[0])
        row = self.world.items[index]
        put_item(row, kind, place)
        row["dropped"], row["back_tick"], row["serial"] = True, 0, self.state["serial"]
        self.item_kinds[index : index + 1] = [kind]

    def id_of(self, name: str) -> str:
        return f"{self.level.name}.{name}"

    def item_kind(self, index: int) -> ItemKind:
        if index < len(self.item_kinds):
            return self.item_kinds[index]
        return WEAPON_KINDS[self.item_rows[index].weapon]

    def item_id(self, index: int) -> str:
        number = index if index < len(self.level.items) else f"id{self.item_rows[index].serial}"
        return self.id_of(f"{self.item_kind(index).class_name.partition('.')[2]}{number}")

    def weapon_id(self, weapon: int) -> str:
        return self.weapon_ids[weapon]


def position_of(thing: Record) -> Vec:
    return round(float(thing["x"]), 2), round(float(thing["y"]), 2), round(float(thing["z"]), 2)


def position_in(row: Any) -> Vec:
    """The same, from a row by attribute."""
    return round(row.x, 2), round(row.y, 2), round(row.z, 2)
