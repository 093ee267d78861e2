"""What a bot knows of the game: itself, the players it has seen, the items and the shots in the air."""

import math
from collections.abc import Callable
from typing import Any, Protocol

from attrs import define

from tourney.agent.navigation.graph import Graph, Node
from tourney.gamebots import messages as m
from tourney.gamebots.handshake import GameDescription
from tourney.gamebots.values import ZERO, Vec
from tourney.gamedata.geometry import turn_between
from tourney.gamedata.items import Category, ItemKind
from tourney.gamedata.physics import FULL_HEALTH
from tourney.gamedata.weapons import Weapon

_DROPPED_LASTS = 16.0
_weapon_named = Weapon.named  # looking up an enum's attributes is slow


@define(eq=False)
class Figure:
    """What anyone can see of a player."""

    id: str
    name: str = ""
    position: Vec = ZERO
    velocity: Vec = ZERO
    yaw: float = 0.0
    pitch: float = 0.0  # positive is up
    crouched: bool = False
    firing: int = 0  # 0, 1 for primary or 2 for alternate

    @property
    def airborne(self) -> bool:
        return self.velocity[2] != 0


@define(eq=False)
class Me(Figure):
    """The bot itself, with what only it knows."""

    alive: bool = False
    health: int = FULL_HEALTH
    armour: int = 0
    adrenaline: int = 0
    double_damage: bool = False


@define(eq=False)
class Opponent(Figure):
    """Another player. Out of sight, it stays as it was last seen."""

    weapon: Weapon | None = None
    visible: bool = False
    seen_at: float = -math.inf


@define(eq=False)
class Item:
    """A pickup on the map, or a dropped weapon, and when the bot expects it to be there."""

    id: str
    kind: ItemKind
    position: Vec
    node: Node | None = None
    dropped: bool = False
    seen_at: float = -math.inf
    expected_at: float = 0.0  # when the bot expects it back


class Watcher(Protocol):
    """Anything, such as a `Judge`, that `World` calls after each batch and at each death."""

    def watch(self) -> None:
        """Before each `think`."""

    def note_death(self, victim: Opponent | None) -> None:
        """None is the bot's own."""


class World:
    """The game as one bot knows it. `readers` has the method that takes in each kind of message."""

    def __init__(
        self, description: GameDescription, own_id: str, length: float | None = None, began: float | None = None
    ) -> None:
        self.level = description.info.level
        self.weapon_stay = description.info.weapon_stay
        self.time = 0.0
        self.me = Me(own_id)
        self.graph = Graph(description)
        self.opponents = {
            p.id: Opponent(p.id, p.name) for p in description.players if p.id != own_id and not p.spectator
        }
        self.visible: list[Opponent] = []  # the nearest first
        self.projectiles: list[m.Projectile] = []
        self.lift_heights: dict[str, float] = {}  # of the lifts' middles that the last batch reported, by id
        self.scores: dict[str, int] = {}
        self.items = {
            item.id: Item(
                item.id, ItemKind.of_class(item.type), item.location, self.graph.nodes.get(item.nav_point_id or "")
            )
            for item in description.items
        }
        self.watchers: list[Watcher] = []
        self._item_at = {item.node.id: item for item in self.items.values() if item.node}
        self._dropped: list[Item] = []
        self._started = False
        self._length, self._began = math.inf if length is None else length, began
        self.readers: dict[type, Callable[[Any], None]] = {
            m.BatchStart: self._begin_batch,
            m.Self: self._read_self,
            m.Update: self._read_update,
            m.Player: self._read_player,
            m.Item: self._read_item,
            m.NavPoint: self._read_spot,
            m.Projectile: self._read_projectile,
            m.Score: self._read_score,
            m.Joined: self._read_join,
            m.Left: self._read_leave,
        }

    @property
    def time_left(self) -> float:
        """Game seconds until the round ends. Infinite where play has no set length."""
        return max(0.0, (self._began or 0.0) + self._length - self.time)

    def available_items(self) -> list[Item]:
        """The items that should be there, going by what the bot has seen and taken."""
        return [item for item in self.items.values() if item.expected_at <= self.time]

    def opponent(self, player_id: str | None) -> Opponent | None:
        """None for nobody and for the bot itself."""
        if player_id is None or player_id == self.me.id:
            return None
        if player_id not in self.opponents:
            self.opponents[player_id] = Opponent(player_id)
        return self.opponents[player_id]

    def _begin_batch(self, message: m.BatchStart) -> None:
        self.time = message.time
        self.lose_sight()
        self.lift_heights.clear()
        if not self._started:
            self._started = True
            self._began = self.time if self._began is None else self._began
            for item in self.items.values():
                item.expected_at = self.time + item.kind.first_appears
        if self._dropped and self._dropped[0].seen_at + _DROPPED_LASTS < self.time:
            del self.items[self._dropped.pop(0).id]

    def lose_sight(self) -> None:
        for opponent in self.visible:
            opponent.visible = False
        self.visible, self.projectiles = [], []

    def end_batch(self) -> None:
        if len(self.visible) > 1:
            here = self.me.position
            self.visible.sort(key=lambda opponent: math.dist(here, opponent.position))
        for watcher in self.watchers:
            watcher.watch()

    def note_death(self, victim: Opponent | None) -> None:
        for watcher in self.watchers:
            watcher.note_death(victim)

    def _read_self(self, message: m.Self) -> None:
        me = self.me
        me.name, me.position, me.velocity, me.alive = message.name, message.location, message.velocity, True
        pitch, me.yaw, _ = message.rotation
        me.pitch = turn_between(0.0, pitch) if pitch else 0.0
        me.health, me.armour, me.adrenaline = message.health, message.armor, message.adrenaline
        me.crouched, me.double_damage = message.crouched, message.u_damage_time > self.time
        me.firing = 2 if message.alt_firing else 1 if message.shooting else 0

    def _read_update(self, message: m.Update) -> None:
        me = self.me
        me.position, me.velocity = message.loc, message.vel
        pitch, me.yaw, _ = message.rot
        me.pitch = turn_between(0.0, pitch) if pitch else 0.0

    def _read_player(self, message: m.Player) -> None:
        opponent = self.opponents.get(message.id) or self.opponent(message.id)
        if opponent is None or message.location is None or message.spectator:
            return
        pitch, opponent.yaw, _ = message.rotation or ZERO
        opponent.name, opponent.position, opponent.velocity = message.name, message.location, message.velocity or ZERO
        opponent.pitch, opponent.seen_at = turn_between(0.0, pitch) if pitch else 0.0, self.time
        opponent.crouched, opponent.firing = bool(message.crouched), message.firing or 0
        opponent.weapon = _weapon_named(message.weapon)
        if not opponent.visible:
            opponent.visible = True
            self.visible.append(opponent)

    def _read_item(self, message: m.Item) -> None:
        try:
            item = self.items[message.id]
        except KeyError:
            item = Item(message.id, ItemKind.of_class(message.type), message.location, dropped=message.dropped)
            self.items[item.id] = item
            if item.dropped:
                self._dropped.append(item)
        if message.visible:
            item.seen_at = item.expected_at = self.time

    def _read_spot(self, message: m.NavPoint) -> None:
        if message.item_spawned is False and (item := self._item_at.get(message.id)) and item.expected_at <= self.time:
            item.expected_at = self.time + item.kind.respawn / 2
        elif message.location:
            self.lift_heights[message.id] = message.location[2]

    def _read_projectile(self, message: m.Projectile) -> None:
        self.projectiles.append(message)

    def _read_score(self, message: m.Score) -> None:
        self.scores[message.id] = message.score

    def _read_join(self, message: m.Joined) -> None:
        if opponent := self.opponent(message.id):
            opponent.name = message.name

    def _read_leave(self, message: m.Left) -> None:
        self.opponents.pop(message.id, None)

    def note_taken(self, item_id: str) -> None:
        item = self.items.get(item_id)
        if item and (item.dropped or not (item.kind.category is Category.WEAPON and self.weapon_stay)):
            item.expected_at = self.time + item.kind.respawn
