"""Everything that could be shown of one tick, worked out once. Each view picks from it what its viewer may know."""

import zlib
from typing import Any

import numpy as np
from attrs import Factory, define

from tourney.arena.browser.constants import PROJECTILE_FLAGS
from tourney.arena.engine import players, weapon_table
from tourney.arena.engine import world as kinds
from tourney.arena.engine.jit.records import Array
from tourney.arena.engine.senses import HEARD_WITHIN
from tourney.arena.game.state import Game
from tourney.gamedata.items import WEAPON_KINDS
from tourney.gamedata.weapons import Weapon

Point = tuple[float, float, float]
Effect = dict[str, Any]

_FOOTSTEPS, _GUNFIRE, _PICKUPS = HEARD_WITHIN
_TICKS_PER_FOOTSTEP = 12
_OWN = 1 << PROJECTILE_FLAGS.index("own")
_POSE = ["x", "y", "z", "yaw", "pitch", "vx", "vy", "vz"]
_LOOKS = [
    "weapon", "next_weapon", "trigger", "crouched", "airborne", "shielding", "protected_tick", "double_damage_tick",
]  # fmt: skip
_FLIGHT = ["x", "y", "z", "vx", "vy", "vz", "weapon", "alt", "falls", "live", "owner", "serial"]
_LEG = ["player", "weapon", "alt", "x", "y", "z", "end_x", "end_y", "end_z", "blast"]


@define
class PlayerEffect:
    """An effect of something that a player does or suffers. It is shown to those who see that player."""

    slot: int
    effect: Effect
    earshot: float = 0.0


@define
class Trail:
    """An instant hit, or the place where a projectile burst or bounced."""

    slot: int
    effect: Effect
    start: Point
    end: Point
    earshot: float = 0.0


@define
class ProjectileRows:
    """A projectile, as others and as its owner are told of it. Each view adds its own id to the row."""

    index: int
    serial: int
    owner: int
    row: list[int]
    owners_row: list[int]


@define
class TickSnapshot:
    """The players, projectiles, items and effects of one tick, with nothing yet hidden from any viewer."""

    aliases: dict[int, str] = Factory(dict)
    places: dict[int, Point] = Factory(dict)  # of everybody, dead or alive, by slot
    player_rows: dict[int, list[Any]] = Factory(dict)  # rows for the living, by slot, in the order of their aliases
    shots: list[ProjectileRows] = Factory(list)
    items: list[bool] = Factory(list)
    dropped: dict[int, list[int]] = Factory(dict)
    lifts: list[int] = Factory(list)  # the tick at which each was last called
    player_effects: list[PlayerEffect] = Factory(list)
    trails: list[Trail] = Factory(list)
    private: dict[int, list[Effect]] = Factory(dict)  # by the slot of the only one who is told


def rounded(point: Point) -> list[int]:
    return [round(point[0]), round(point[1]), round(point[2])]


def take_tick_snapshot(game: Game, since_tick: int, events: list[tuple[Any, ...]], legs: list[Array]) -> TickSnapshot:
    snapshot = TickSnapshot()
    _add_players(snapshot, game, since_tick)
    _add_things(snapshot, game)
    for event in events:
        _add_event(snapshot, game, event)
    for rows in legs:
        for slot, weapon, alt, *line, blast in rows[_LEG].tolist():
            start, end, shot = tuple(line[:3]), tuple(line[3:]), {"weapon": weapon, "alt": alt}
            if _is_verdict(game, weapon):
                continue  # how a bolt ends would say who was tagged
            if Weapon(weapon).facts.modes[alt].projectile:
                burst = {"kind": "burst", **shot, "radius": blast}
                snapshot.trails.append(Trail(slot, burst, end, end, _GUNFIRE if blast else 0.0))
            else:
                snapshot.trails.append(Trail(slot, {"kind": "beam", **shot}, start, end))
    return snapshot


def _is_verdict(game: Game, weapon: int) -> bool:
    """Whether this is the judging gun, whose fire mode is hidden from others so that no judge can copy another."""
    return game.judging and weapon == Weapon.LINK_GUN


def _add_players(snapshot: TickSnapshot, game: Game, since_tick: int) -> None:
    everyone = game.world.players[: game.state["player_count"]]
    poses, looks, noises = everyone[_POSE].tolist(), everyone[_LOOKS].tolist(), everyone["noise_tick"].tolist()
    for player in sorted(game.participants.values(), key=lambda player: player.name):
        slot = player.slot
        weapon, next_weapon, trigger, crouched, airborne, shielding, protected_tick, boosted_tick = looks[slot]
        snapshot.aliases[slot], snapshot.places[slot], verdict = player.name, poses[slot][:3], _is_verdict(game, weapon)
        if noises[slot][players.GUNFIRE] > since_tick:
            alt = 0 if verdict else int(player.state["last_alt"])
            snapshot.player_effects.append(PlayerEffect(slot, {"kind": "fire", "weapon": weapon, "alt": alt}, _GUNFIRE))
        if not player.state["alive"]:
            continue
        x, y, z, yaw, pitch, vx, vy, vz = map(round, poses[slot])
        firing = 0 if next_weapon else min(trigger, 1) if verdict else trigger
        flags = crouched, airborne, shielding, protected_tick > game.tick, boosted_tick > game.tick
        bits = sum(flag << bit for bit, flag in enumerate(flags))
        snapshot.player_rows[slot] = [player.name, x, y, z, yaw & 0xFFFF, pitch, vx, vy, vz, weapon, firing, bits]
        step_due = (game.tick + zlib.crc32(player.name.encode(errors="replace"))) % _TICKS_PER_FOOTSTEP == 0
        if step_due and noises[slot][players.FOOTSTEP] > since_tick:
            snapshot.player_effects.append(PlayerEffect(slot, {"kind": "step"}, _FOOTSTEPS))


def _add_things(snapshot: TickSnapshot, game: Game) -> None:
    shots = game.world.projectiles[: game.state["projectile_count"]][_FLIGHT].tolist()
    for index, (*motion, weapon, alt, falls, live, owner, serial) in enumerate(shots):
        if live:
            motion = list(map(round, motion))
            row = [weapon, 0 if _is_verdict(game, weapon) else alt, *motion, int(falls)]
            snapshot.shots.append(ProjectileRows(index, serial, owner, row, [weapon, alt, *motion, falls | _OWN]))
    if game.level.lifts:
        snapshot.lifts = game.world.terrain.lifts["called_tick"].tolist()
    items, placed = game.world.items, len(game.level.items)
    there = (items["back_tick"] <= game.tick) & (items["gone_tick"] > game.tick)
    snapshot.items = there[:placed].tolist()
    for index in (np.flatnonzero(there[placed:]) + placed).tolist():
        if (kind := game.item_kind(index)) in WEAPON_KINDS.values():
            snapshot.dropped[index] = [int(kind.weapon or 0), *rounded(items[["x", "y", "z"]][index].item())]


def _add_event(snapshot: TickSnapshot, game: Game, event: tuple[Any, ...]) -> None:
    kind, _, slot, other, detail, amount, _, flag = event
    if slot not in game.participants:
        return
    by_another = other != slot and other in game.participants

    def tell(listener: int, **effect: Any) -> None:
        snapshot.private.setdefault(listener, []).append(effect)

    match kind:
        case kinds.DAMAGED:
            tell(slot, kind="wound", amount=amount, source=snapshot.places[other] if by_another else None)
            if by_another:
                tell(other, kind="hit")
            # Every death must look alike, or one by a verdict would stand out.
            if game.participants[slot].state["alive"]:
                snapshot.player_effects.append(PlayerEffect(slot, {"kind": "hurt"}))
        case kinds.DIED:
            snapshot.player_effects.append(PlayerEffect(slot, {"kind": "death"}))
            weapon = weapon_table.CAUSES[detail][1]
            cause = int(weapon) if weapon else "fall" if detail == weapon_table.FELL else "order"
            tell(slot, kind="died", by=game.participants[other].name if by_another else None, cause=cause)
            if by_another:
                tell(other, kind="frag", victim=game.participants[slot].name)
        case kinds.TAGGED:
            tell(slot, kind="hit")
        case kinds.SPAWNED:
            snapshot.player_effects.append(PlayerEffect(slot, {"kind": "spawn"}))
        case kinds.CAME_DOWN:
            snapshot.player_effects.append(PlayerEffect(slot, {"kind": "land"}, _FOOTSTEPS))
        case kinds.PICKED_UP:
            item = game.item_kind(detail)
            snapshot.player_effects.append(
                PlayerEffect(slot, {"kind": "pickup", "category": item.category.name.lower()}, _PICKUPS)
            )
            tell(slot, kind="took", item=item.name, weapon=other if flag else 0)
