"""Puts what a player perceives into the messages of a batch."""

import math

from tourney.agent.space import bearing, elevation
from tourney.agent.weapons import Weapon
from tourney.arena.engine import armoury, senses
from tourney.arena.engine.players import ALTERNATE, TICK
from tourney.arena.engine.records import by_attribute
from tourney.arena.game import Game, Participant, position_of
from tourney.gamebots import messages as m
from tourney.gamebots.vocabulary import Message

COMBOS = (None, "xGame.ComboSpeed", "xGame.ComboBerserk", "xGame.ComboDefensive", "xGame.ComboInvis")
NO_TEAM = 255
_WEAPON_CLASSES = ("", *(weapon.facts.class_name for weapon in Weapon))
_UP = (0.0, 0.0, 1.0)
_EVERYTHING = (1 << senses.KINDS) - 1
# For a bot in this process. A full spot only repeats its item, and a bot knows what noise it makes.
_NEWS = _EVERYTHING & ~(1 << senses.FULL_SPOT | 1 << senses.OWN_NOISE_HEARD)
_SIGHTS = _NEWS & ~(1 << senses.NOISE_HEARD | 1 << senses.PICKUP_HEARD)


class Batches:
    def __init__(self, game: Game) -> None:
        self._game = game
        self.weapon_ids = ("", *map(game.weapon_id, Weapon))
        self._items, self._projectiles = by_attribute(game.world.items), by_attribute(game.world.projectiles)
        self._projectile_names = [(game.id_of(f"{name}ProID"), f"XWeapons.{name}") for name in armoury.PROJECTILES]
        self._dropped: dict[int, tuple[int, m.Item]] = {}  # by row, with the serial of the item that was there
        # What is said of the map's items never changes, so every batch shares these messages. They go by sighting.
        self._placed = [self._item(index) for index in range(len(game.level.items))]
        self._fixed: dict[int, Message] = {}
        for index, item in enumerate(self._placed):
            first, spot = index * senses.KINDS, game.id_of(f"InventorySpot{index}")
            self._fixed[first + senses.ITEM_SEEN] = item
            self._fixed[first + senses.FULL_SPOT] = m.NavPoint(spot, visible=True, item_spawned=True)
            self._fixed[first + senses.EMPTY_SPOT] = m.NavPoint(spot, visible=True, item_spawned=False)

    def own_state(self, player: Participant) -> m.Self:
        places, velocities, statuses = self._game.snapshot()
        x, y, _ = place = places[player.slot]
        (
            pitch, yaw, _, crouched, walking, weapon, firing, health, armour, small_armour, adrenaline, combo,
            double_damage_tick, ammo, grenades, floor,
        ) = statuses[player.slot]  # fmt: skip
        return m.Self(
            f"SELF_{player.id}", player.id, False, place, (pitch, yaw, 0), velocities[player.slot], player.name,
            NO_TEAM, health, self.weapon_ids[weapon], firing > 0, armour, small_armour, adrenaline, crouched > 0,
            walking > 0, (x, y, floor / 100), _UP, COMBOS[combo], double_damage_tick * TICK, ammo, grenades,
            firing == ALTERNATE,
        )  # fmt: skip

    def update(self, player: Participant) -> m.Update:
        places, velocities, statuses = self._game.snapshot()
        pitch, yaw = statuses[player.slot][:2]
        return m.Update(places[player.slot], (pitch, yaw, 0), velocities[player.slot])

    def player(self, slot: int) -> m.Player:
        (places, velocities, statuses), player = self._game.snapshot(), self._game.participants[slot]
        pitch, yaw, alive, crouched, _, weapon, firing = statuses[slot][:7]
        return m.Player(
            player.id, False, (pitch, yaw, 0), places[slot], velocities[slot], player.name, NO_TEAM, crouched > 0,
            _WEAPON_CLASSES[weapon] if alive else None, firing,
        )  # fmt: skip

    def overview(self, slot: int) -> m.Player:
        """A player as controllers and observers list it, seen or not."""
        message = self.player(slot)
        message.crouched = message.firing = None
        return message

    def scores(self) -> list[Message]:
        return [m.Score(p.id, p.row.score, p.row.deaths) for p in self._game.participants.values()]

    def surroundings(self, viewer: Participant, since_tick: int) -> list[Message]:
        """Players, items, projectiles, item spots and sounds, in the order of the real server."""
        wanted = _SIGHTS if m.Noise in viewer.unread else _NEWS if viewer.unread else _EVERYTHING
        fixed, messages = self._fixed, []
        for sighting in self._game.perceive(viewer, since_tick, wanted):
            if sighting in fixed:
                messages.append(fixed[sighting])
                continue
            index, kind = sighting // senses.KINDS, sighting % senses.KINDS
            if kind == senses.PLAYER_SEEN:
                messages.append(self.player(index))
            elif kind == senses.PROJECTILE_SEEN:
                messages.append(self._projectile(index, viewer))
            elif kind == senses.ITEM_SEEN:
                messages.append(self._dropped_item(index))
            else:
                messages.append(self._sound(kind, index, viewer))
        return messages

    def _dropped_item(self, index: int) -> m.Item:
        serial = self._items[index].serial
        if self._dropped.get(index, (None,))[0] != serial:
            self._dropped[index] = serial, self._item(index)
        return self._dropped[index][1]

    def _item(self, index: int) -> m.Item:
        game, row = self._game, self._game.world.items[index]
        class_name = game.item_kind(index).class_name
        return m.Item(game.item_id(index), position_of(row), int(row["amount"]), True, bool(row["dropped"]), class_name)

    def _projectile(self, index: int, viewer: Participant) -> m.Projectile:
        shot, places = self._projectiles[index], self._game.snapshot()[0]
        place, vx, vy, vz = (shot.x, shot.y, shot.z), shot.vx, shot.vy, shot.vz
        (prefix, class_name), speed = self._projectile_names[shot.kind], math.hypot(vx, vy, vz)
        pace = speed if speed > 1 else 1.0
        return m.Projectile(
            f"{prefix}{shot.serial}", math.dist(place, places[viewer.slot]) / pace, (vx / pace, vy / pace, vz / pace),
            speed, (vx, vy, vz), place, places[shot.owner], shot.splash_radius, class_name,
        )  # fmt: skip

    def _sound(self, kind: int, index: int, viewer: Participant) -> Message:
        places = self._game.snapshot()[0]
        item = None
        if kind == senses.PICKUP_HEARD:
            item = self._placed[index] if index < len(self._placed) else self._dropped_item(index)
        here, there = places[viewer.slot], item.location if item else places[index]
        direction = int(elevation(here, there)) & 0xFFFF, int(bearing(here, there)) & 0xFFFF, 0
        if item:
            return m.PickupNoise(item.id, item.type, direction, math.dist(here, there))
        return m.Noise(self._game.participants[index].id, "XGame.xPawn", direction, math.dist(here, there))
