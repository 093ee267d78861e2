"""Puts what a player perceives into the messages of a batch."""

import math

from tourney.arena.engine import senses, weapon_table
from tourney.arena.engine.jit.records import by_attribute
from tourney.arena.engine.players import ALTERNATE
from tourney.arena.game.lift_messages import LiftMessages
from tourney.arena.game.state import Game, Participant, position_in
from tourney.arena.maps.model import NodeKind
from tourney.arena.maps.node_names import names_of_kind
from tourney.gamebots import messages as m
from tourney.gamebots.values import Vec
from tourney.gamebots.vocabulary import Message
from tourney.gamedata.geometry import bearing, elevation
from tourney.gamedata.weapons import Weapon

COMBOS = (None, "xGame.ComboSpeed", "xGame.ComboBerserk", "xGame.ComboDefensive", "xGame.ComboInvis")
NO_TEAM = 255
WEAPON_CLASSES = ("", *(weapon.facts.class_name for weapon in Weapon))
_UP = (0.0, 0.0, 1.0)
_ORDER = {m.Player: 0, m.Item: 1, m.Mover: 2, m.Projectile: 3, m.NavPoint: 4}  # and then sounds
_EVERYTHING = (1 << senses.KINDS) - 1
# What a bot in this process needs. A full spot only repeats its item, and a bot knows what noise it makes.
_NOT_REDUNDANT = _EVERYTHING & ~(1 << senses.FULL_SPOT | 1 << senses.OWN_NOISE_HEARD)
_SIGHTS = _NOT_REDUNDANT & ~(1 << senses.NOISE_HEARD | 1 << senses.PICKUP_HEARD)


class Batches:
    """Builds the messages that describe the game as it is now: a player's own state, and what it sees and hears."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._lifts = LiftMessages(game) if game.level.lifts else None
        self._items, self._projectiles = game.item_rows, by_attribute(game.world.projectiles)
        self._projectile_names = [(game.id_of(f"{name}ProID"), f"XWeapons.{name}") for name in weapon_table.PROJECTILES]
        self._dropped: dict[int, tuple[int, m.Item]] = {}  # by row, with the serial of the item that was there
        # The messages for the map's items never change, so every batch shares them. They are keyed by sighting.
        self._placed = [self._describe(index) for index in range(len(game.level.items))]
        self._fixed: dict[int, Message] = {}
        spots = names_of_kind(game.level, NodeKind.ITEM)
        for index, item in enumerate(self._placed):
            first, spot = index * senses.KINDS, game.id_of(spots[index])
            self._fixed[first + senses.ITEM_SEEN] = item
            self._fixed[first + senses.FULL_SPOT] = m.NavPoint(spot, visible=True, item_spawned=True)
            self._fixed[first + senses.EMPTY_SPOT] = m.NavPoint(spot, visible=True, item_spawned=False)

    def own_state(self, player: Participant) -> m.Self:
        (place, rotation, velocity, weapon, firing, _, crouched), condition = self._game.snapshot(player.slot)
        health, armour, small_armour, adrenaline, walking, floor, combo, double_damage, ammo, grenades = condition
        return m.Self(
            f"SELF_{player.id}", player.id, False, place, rotation, velocity, player.name, NO_TEAM, health,
            self._game.weapon_ids[weapon], firing > 0, armour, small_armour, adrenaline, crouched, walking, floor, _UP,
            COMBOS[combo], double_damage, ammo, grenades, firing == ALTERNATE,
        )  # fmt: skip

    def update(self, player: Participant) -> m.Update:
        place, rotation, velocity, _, _, _, _ = self._game.snapshot(player.slot)[0]
        return m.Update(place, rotation, velocity)

    def player(self, slot: int) -> m.Player:
        place, rotation, velocity, weapon, firing, alive, crouched = self._game.snapshot(slot)[0]
        player, held = self._game.participants[slot], WEAPON_CLASSES[weapon] if alive else None
        return m.Player(player.id, False, rotation, place, velocity, player.name, NO_TEAM, crouched, held, firing)

    def overview(self, slot: int) -> m.Player:
        """A player as controllers and observers list it, seen or not."""
        message = self.player(slot)
        message.crouched = message.firing = None
        return message

    def scores(self) -> list[Message]:
        return [m.Score(p.id, p.row.score, p.row.deaths) for p in self._game.participants.values()]

    def surroundings(self, viewer: Participant, here: Vec, since_tick: int) -> list[Message]:
        """Players, items, movers, projectiles, points and sounds, in the real server's order. `here` is as in SLF."""
        wanted = _SIGHTS if m.Noise in viewer.unread else _NOT_REDUNDANT if viewer.unread else _EVERYTHING
        fixed, sightings = self._fixed.get, self._game.perceive(viewer, since_tick, wanted)
        messages = [fixed(sighting) or self._message_for(sighting, here) for sighting in sightings]
        if self._lifts:
            movers, centres = self._lifts.perceived(viewer, here)
            if movers or centres:
                messages = sorted(messages + movers + centres, key=lambda message: _ORDER.get(type(message), 5))
        return messages

    def _message_for(self, sighting: int, here: Vec) -> Message:
        index, kind = sighting // senses.KINDS, sighting % senses.KINDS
        if kind == senses.PLAYER_SEEN:
            return self.player(index)
        if kind == senses.ITEM_SEEN:
            return self.item(index)
        if kind == senses.PROJECTILE_SEEN:
            return self._projectile(index, here)
        return self._sound(kind, index, here)

    def position(self, slot: int) -> Vec:
        return self._game.snapshot(slot)[0][0]

    def item(self, index: int) -> m.Item:
        """The message for the item in this row. It is shared, and must not be changed."""
        if index < len(self._placed):
            return self._placed[index]
        serial, known = self._items[index].serial, self._dropped.get(index)
        if known is None or known[0] != serial:
            known = self._dropped[index] = serial, self._describe(index)
        return known[1]

    def _describe(self, index: int) -> m.Item:
        game, row = self._game, self._items[index]
        return m.Item(
            game.item_id(index), position_in(row), row.amount, True, row.dropped, game.item_kind(index).class_name
        )

    def _projectile(self, index: int, here: Vec) -> m.Projectile:
        shot = self._projectiles[index]
        place, vx, vy, vz = (shot.x, shot.y, shot.z), shot.vx, shot.vy, shot.vz
        (prefix, class_name), speed = self._projectile_names[shot.kind], math.hypot(vx, vy, vz)
        pace = speed if speed > 1 else 1.0
        return m.Projectile(
            f"{prefix}{shot.serial}", math.dist(place, here) / pace, (vx / pace, vy / pace, vz / pace),
            speed, (vx, vy, vz), place, self.position(shot.owner), shot.splash_radius, class_name,
        )  # fmt: skip

    def _sound(self, kind: int, index: int, here: Vec) -> Message:
        item = self.item(index) if kind == senses.PICKUP_HEARD else None
        there = item.location if item else self.position(index)
        direction = int(elevation(here, there)) & 0xFFFF, int(bearing(here, there)) & 0xFFFF, 0
        if item:
            return m.PickupNoise(item.id, item.type, direction, math.dist(here, there))
        return m.Noise(self._game.participants[index].id, "XGame.xPawn", direction, math.dist(here, there))
