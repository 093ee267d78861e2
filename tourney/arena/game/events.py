"""Sends each of the engine's events to the players it concerns, and to the journal."""

from collections.abc import Callable
from typing import Any

import numpy as np

from tourney import tracks
from tourney.arena import journal
from tourney.arena.engine import weapon_table
from tourney.arena.engine import world as kinds
from tourney.arena.engine.jit.records import Array
from tourney.arena.engine.players import GRENADES, TICK
from tourney.arena.game.batches import WEAPON_CLASSES, Batches
from tourney.arena.game.drops import DropWatcher
from tourney.arena.game.state import Game, Participant, position_in
from tourney.gamebots import messages as m
from tourney.gamebots.values import Vec
from tourney.gamedata.items import WEAPON_KINDS, Category, ItemKind
from tourney.gamedata.weapons import INITIAL_GRENADES, Weapon

_ASSAULT_RIFLE = Weapon.ASSAULT_RIFLE
_BULLETS = (Weapon.ASSAULT_RIFLE, Weapon.MINIGUN)
_CAN_WAIT = (journal.Death, journal.Spawn)  # for the next journal that is due anyway
_DEATH_STRING = "%o was killed by %k."


class EventDispatcher:
    """Empties the engine's buffers of events, poses and shots into players' outboxes and the journal."""

    def __init__(self, game: Game, batches: Batches, recording: bool) -> None:
        self._game, self._batches, self._recording = game, batches, recording
        first_weapons = Weapon.SHIELD_GUN, Weapon.ASSAULT_RIFLE, *([Weapon.LINK_GUN] if game.judging else [])
        self._first_weapons = [WEAPON_KINDS[weapon] for weapon in first_weapons]
        self._entries: list[journal.Entry] = []
        self._rows: dict[str, list[Any]] = {name: [] for name in tracks.STORED_TRACKS}
        self._drops = DropWatcher(game)
        self.has_urgent_entry = False  # there is an entry that the referee must get at once
        self._subscriber: Callable[[list[tuple[Any, ...]], Array], None] | None = None

    def subscribe(self, subscriber: Callable[[list[tuple[Any, ...]], Array], None]) -> None:
        """Has `subscriber` called after each step with the engine's events and its new rows of shots."""
        self._subscriber, self._game.state["recording"] = subscriber, True

    def dispatch(self) -> list[Participant]:
        """Sends out the events since the last call, and returns the players who have just spawned."""
        game, spawned, events = self._game, [], self._game.take_events()
        for kind, tick, slot, other_slot, detail, amount, extra, flag in events:
            player, other = game.participants[slot], game.participants.get(other_slot)
            match kind:
                case kinds.DAMAGED:
                    self._damaged(tick * TICK, player, other, detail, amount, flag)
                case kinds.CAME_DOWN if m.Landed not in player.unread:
                    player.send(m.Landed((0.0, 0.0, 1.0)))
                case kinds.HIT_A_WALL if player.wants(m.HitWall):
                    normal = player.row.wall_x, player.row.wall_y, 0.0
                    player.send(m.HitWall(game.id_of("LevelInfo0"), normal, position_in(player.row)))
                case kinds.AT_LEDGE if m.AtLedge not in player.unread:
                    player.send(m.AtLedge(flag, position_in(player.row)))
                case kinds.PICKED_UP:
                    self._picked_up(tick * TICK, player, detail, amount, extra, flag)
                case kinds.SWITCHED:
                    player.send(in_hand_message(game, player, detail))
                case kinds.BUMPED if other and m.Bumped not in player.unread:
                    player.send(m.Bumped(other.id, position_in(other.row)))
                case kinds.DOUBLE_JUMPED:
                    player.send_to_observers(m.Jumped(True))
                case kinds.DIED:
                    self._died(tick * TICK, player, other, detail, extra)
                case kinds.SPAWNED:
                    self._spawned(player)
                    spawned.append(player)
                case kinds.TAGGED if other:
                    player.send(_hit(other, 0, weapon_table.LINK_PLASMA))
                    self.note(journal.Tagged(tick * TICK, slot, other_slot, flag))
        if self._recording:
            self._rows["drops"] += self._drops.changes()
        if self._subscriber:
            self._subscriber(events, game.world.shots[: game.state["shot_count"]].copy())
            self._gather_tracks()
        elif self._recording and game.row.pose_count + game.row.shot_count > len(game.world.poses) // 4:
            self._gather_tracks()
        return spawned

    def note(self, entry: journal.Entry) -> None:
        if self._recording:
            self._entries.append(entry)
            self.has_urgent_entry |= not isinstance(entry, _CAN_WAIT)

    def note_input(self, row: tuple[Any, ...]) -> None:
        if self._recording:
            self._rows["inputs"].append(row)

    def take_journal(self) -> journal.Journal:
        self._gather_tracks()
        taken = journal.Journal(self._game.time, self._entries)
        for name, rows in self._rows.items():
            if rows:
                chunked = name in ("poses", "shots")
                taken.tracks[name] = np.concatenate(rows) if chunked else np.array(rows, tracks.STORED_TRACKS[name])
                rows.clear()
        self._entries, self.has_urgent_entry = [], False
        return taken

    def _gather_tracks(self) -> None:
        game = self._game
        for name, counter, buffer in (
            ("poses", "pose_count", game.world.poses),
            ("shots", "shot_count", game.world.shots),
        ):
            if game.state[counter] and self._recording:
                self._rows[name].append(buffer[: game.state[counter]].copy())
            game.state[counter] = 0

    def _damaged(
        self, t: float, victim: Participant, attacker: Participant | None, cause: int, amount: int, in_view: bool
    ) -> None:
        name, weapon = weapon_table.CAUSES[cause]
        if victim.wants(m.Damaged):
            instigator = attacker.id if attacker and in_view else None
            victim.send(m.Damaged(amount, name, False, weapon is None, False, weapon in _BULLETS, False, instigator))
        if attacker and attacker.wants(m.Hit):
            attacker.send(_hit(victim, amount, cause))
        if self._recording:
            self._rows["hits"].append((t, victim.slot, attacker.slot if attacker else -1, weapon or 0, amount))

    def _died(self, t: float, victim: Participant, killer: Participant | None, cause: int, seen_by: int) -> None:
        (name, weapon), killer_id = weapon_table.CAUSES[cause], killer.id if killer else None
        how = name, _DEATH_STRING, False, cause == weapon_table.FELL, False, weapon in _BULLETS, False
        pawn = self._game.id_of("xPawn")
        victim.send(m.Died(killer_id, *how))
        if victim.observers:
            victim.send_to_observers(m.Killed(victim.id, pawn, killer_id, *how))
        for other in self._game.participants.values():
            if other is not victim:
                seen = seen_by >> other.slot & 1
                other.send(m.Killed(victim.id, pawn, killer_id, *how) if seen else m.Killed(victim.id, pawn, killer_id))
        self.note(journal.Death(t, victim.slot, killer.slot if killer else -1, name))

    def _spawned(self, player: Participant) -> None:
        player.send(m.Spawned())
        where = position_in(player.row)
        for kind in self._first_weapons:
            self.report_given_item(player, kind, where, new_weapon=True)
        player.send(in_hand_message(self._game, player, _ASSAULT_RIFLE))
        self.note(journal.Spawn(player.slot))

    def report_given_item(self, player: Participant, kind: ItemKind, where: Vec, new_weapon: bool) -> None:
        """Reports an item that never lay on the map."""
        grenades = INITIAL_GRENADES if kind.weapon is _ASSAULT_RIFLE else 0
        item_id = self._game.id_of(f"{kind.class_name.partition('.')[2]}id0")
        self._report_pickup(player, kind, item_id, where, kind.amount, grenades, False, new_weapon)

    def _picked_up(self, t: float, player: Participant, index: int, amount: int, grenades: int, new: bool) -> None:
        item, kind = self._batches.item(index), self._game.item_kind(index)
        self._report_pickup(player, kind, item.id, item.location, amount, grenades, item.dropped, new)
        if self._recording:
            self._rows["pickups"].append((t, player.slot, -1 if item.dropped else index))

    def _report_pickup(
        self, player: Participant, kind: ItemKind, item_id: str, where: Vec, amount: int, grenades: int,
        dropped: bool, new_weapon: bool,
    ) -> None:  # fmt: skip
        message = m.PickedUp(item_id, None, where, amount, dropped, kind.class_name)
        if kind.weapon and kind.category is Category.WEAPON:
            message.inventory_id, message.amount_sec = self._game.weapon_id(kind.weapon), grenades
            if new_weapon:
                player.send(m.WeaponAdded(message.inventory_id, WEAPON_CLASSES[kind.weapon], kind.class_name))
        player.send(message)


def in_hand_message(game: Game, player: Participant, weapon: int) -> m.WeaponChanged:
    return m.WeaponChanged(game.weapon_id(weapon), *ammo_of(player, weapon), WEAPON_CLASSES[weapon])


def ammo_of(player: Participant, weapon: int) -> tuple[int, int]:
    ammo = player.row.ammo
    return ammo[weapon], ammo[GRENADES] if weapon == _ASSAULT_RIFLE else 0


def _hit(victim: Participant, amount: int, cause: int) -> m.Hit:
    name, weapon = weapon_table.CAUSES[cause]
    return m.Hit(victim.id, amount, name, weapon.facts.name if weapon else "", False, False, weapon in _BULLETS, False)
