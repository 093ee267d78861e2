"""Puts what a player perceives into the messages of a batch."""

import math

from tourney.agent.space import bearing, elevation
from tourney.agent.weapons import Weapon
from tourney.arena.engine import armoury, senses
from tourney.arena.engine.players import ALTERNATE, TICK
from tourney.arena.game import Game, Participant, position_of
from tourney.gamebots import messages as m
from tourney.gamebots.vocabulary import Message
from tourney.gamebots.wire import Vec

COMBOS = (None, "xGame.ComboSpeed", "xGame.ComboBerserk", "xGame.ComboDefensive", "xGame.ComboInvis")
NO_TEAM = 255
_WEAPON_CLASSES = ("", *(weapon.facts.class_name for weapon in Weapon))
_PROJECTILE_FIELDS = ["x", "y", "z", "vx", "vy", "vz", "splash_radius", "kind", "owner", "serial"]
_UP = (0.0, 0.0, 1.0)


class Batches:
    def __init__(self, game: Game) -> None:
        self._game = game
        self.weapon_ids = ("", *map(game.weapon_id, Weapon))
        self._projectiles = game.world.projectiles[_PROJECTILE_FIELDS]
        self._scores, self._deaths = game.world.players["score"], game.world.players["deaths"]
        self._projectile_names = [(game.id_of(f"{name}ProID"), f"XWeapons.{name}") for name in armoury.PROJECTILES]
        self._serials = game.world.items["serial"]
        self._dropped: dict[int, tuple[int, m.Item]] = {}  # by row, with the serial of the item that was there
        # What is said of the map's items never changes, so every batch shares these messages.
        placed = range(len(game.level.items))
        self._fixed: dict[int, list[Message]] = {senses.ITEM_SEEN: [self._item(index) for index in placed]}
        for sighting in (senses.FULL_SPOT, senses.EMPTY_SPOT):
            self._fixed[sighting] = [
                m.NavPoint(game.id_of(f"InventorySpot{index}"), visible=True, item_spawned=sighting == senses.FULL_SPOT)
                for index in placed
            ]

    def own_state(self, player: Participant) -> m.Self:
        motions, statuses = self._game.snapshot()
        (x, y, z, vx, vy, vz), s = motions[player.slot], statuses[player.slot]
        return m.Self(
            f"SELF_{player.id}", player.id, False, (x, y, z), (s.pitch, s.yaw, 0), (vx, vy, vz), player.name, NO_TEAM,
            s.health, self.weapon_ids[s.weapon], s.firing > 0, s.armour, s.small_armour, s.adrenaline, s.crouched > 0,
            s.walking > 0, (x, y, s.floor / 100), _UP, COMBOS[s.combo], s.double_damage_tick * TICK, s.ammo,
            s.grenades, s.firing == ALTERNATE,
        )  # fmt: skip

    def update(self, player: Participant) -> m.Update:
        motions, statuses = self._game.snapshot()
        (x, y, z, vx, vy, vz), s = motions[player.slot], statuses[player.slot]
        return m.Update((x, y, z), (s.pitch, s.yaw, 0), (vx, vy, vz))

    def player(self, slot: int) -> m.Player:
        motions, statuses = self._game.snapshot()
        (x, y, z, vx, vy, vz), s, player = motions[slot], statuses[slot], self._game.participants[slot]
        return m.Player(
            player.id, False, (s.pitch, s.yaw, 0), (x, y, z), (vx, vy, vz), player.name, NO_TEAM, s.crouched > 0,
            _WEAPON_CLASSES[s.weapon] if s.alive else None, s.firing,
        )  # fmt: skip

    def overview(self, slot: int) -> m.Player:
        """A player as controllers and observers list it, seen or not."""
        message = self.player(slot)
        message.crouched = message.firing = None
        return message

    def scores(self) -> list[Message]:
        scores, deaths = self._scores.tolist(), self._deaths.tolist()
        return [m.Score(p.id, scores[slot], deaths[slot]) for slot, p in self._game.participants.items()]

    def surroundings(self, viewer: Participant, since_tick: int) -> list[Message]:
        """Players, items, projectiles, item spots and sounds, in the order of the real server."""
        seen: list[Message] = []
        spots: list[Message] = []
        heard: list[Message] = []
        items, listening = self._fixed[senses.ITEM_SEEN], m.Noise not in viewer.unread
        reads_all = not viewer.unread
        for sighting, index in self._game.perceive(viewer, since_tick):
            if sighting == senses.ITEM_SEEN:
                seen.append(items[index] if index < len(items) else self._dropped_item(index))
            elif sighting == senses.FULL_SPOT or sighting == senses.EMPTY_SPOT:
                if reads_all or sighting == senses.EMPTY_SPOT:  # a full spot only repeats its item
                    spots.append(self._fixed[sighting][index])
            elif sighting == senses.PLAYER_SEEN:
                seen.append(self.player(index))
            elif sighting == senses.PROJECTILE_SEEN:
                seen.append(self._projectile(index, viewer))
            elif reads_all or (listening and (index != viewer.slot or sighting == senses.PICKUP_HEARD)):
                heard.append(self._sound(sighting, index, viewer))
        return seen + spots + heard

    def position(self, slot: int) -> Vec:
        motion = self._game.snapshot()[0][slot]
        return motion[0], motion[1], motion[2]

    def _dropped_item(self, index: int) -> m.Item:
        serial = self._serials.item(index)
        if self._dropped.get(index, (None,))[0] != serial:
            self._dropped[index] = serial, self._item(index)
        return self._dropped[index][1]

    def _item(self, index: int) -> m.Item:
        game, row = self._game, self._game.world.items[index]
        class_name = game.item_kind(index).class_name
        return m.Item(game.item_id(index), position_of(row), int(row["amount"]), True, bool(row["dropped"]), class_name)

    def _projectile(self, index: int, viewer: Participant) -> m.Projectile:
        x, y, z, vx, vy, vz, radius, kind, owner, serial = self._projectiles[index].item()
        (prefix, class_name), speed = self._projectile_names[kind], math.hypot(vx, vy, vz)
        pace = max(speed, 1.0)
        return m.Projectile(
            f"{prefix}{serial}", math.dist((x, y, z), self.position(viewer.slot)) / pace,
            (vx / pace, vy / pace, vz / pace), speed, (vx, vy, vz), (x, y, z), self.position(owner), radius,
            class_name,
        )  # fmt: skip

    def _sound(self, sighting: int, index: int, viewer: Participant) -> Message:
        game, here = self._game, self.position(viewer.slot)
        there = self.position(index) if sighting == senses.NOISE_HEARD else position_of(game.world.items[index])
        direction = int(elevation(here, there)) & 0xFFFF, int(bearing(here, there)) & 0xFFFF, 0
        if sighting == senses.NOISE_HEARD:
            return m.Noise(game.participants[index].id, "XGame.xPawn", direction, math.dist(here, there))
        return m.PickupNoise(game.item_id(index), game.item_kind(index).class_name, direction, math.dist(here, there))
