"""Everything that could be shown of one tick, worked out once. Each view picks from it what its viewer may know."""

import zlib
from typing import Any

import numpy as np
from attrs import Factory, define

from tourney.arena.browser.constants import PROJECTILE_FLAGS
from tourney.arena.engine import players, weapon_table
from tourney.arena.engine import world as kinds
from tourney.arena.engine.jit.records import Array
from tourney.arena.game.state import Game
from tourney.gamedata.items import WEAPON_KINDS
from tourney.gamedata.weapons import Weapon

Point = tuple[float, float, float]
Effect = dict[str, Any]

_FOOTSTEPS, _PICKUPS, _GUNFIRE = 700.0, 1200.0, 2800.0  # earshot, as for a bot
_TICKS_A_STEP = 12
_OWN = 1 << PROJECTILE_FLAGS.index("own")
_POSE = ["x", "y", "z", "yaw", "pitch", "vx", "vy", "vz"]
_LOOKS = [
    "weapon", "next_weapon", "trigger", "crouched", "airborne", "shielding", "protected_tick", "double_damage_tick",
]  # fmt: skip
_FLIGHT = ["x", "y", "z", "vx", "vy", "vz", "weapon", "alt", "falls", "live", "owner", "serial"]
_LEG = ["player", "weapon", "alt", "x", "y", "z", "end_x", "end_y", "end_z", "blast"]


@define
class Deed:
    """Something that a player does or suffers. It shows if the player does."""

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
class Flight:
    """A projectile. Its rows lack the id."""

    index: int
    serial: int
    owner: int
    row: list[int]
    owners_row: list[int]


@define
class TickSnapshot:
    aliases: dict[int, str] = Factory(dict)
    places: dict[int, Point] = Factory(dict)  # of everybody, dead or alive, by slot
    bodies: dict[int, list[Any]] = Factory(dict)  # rows for the living, by slot, in the order of their aliases
    flights: list[Flight] = Factory(list)
    items: list[bool] = Factory(list)
    dropped: dict[int, list[int]] = Factory(dict)
    deeds: list[Deed] = Factory(list)
    trails: list[Trail] = Factory(list)
    private: dict[int, list[Effect]] = Factory(dict)  # by the slot of the only one who is told


def whole(point: Point) -> list[int]:
    return [round(point[0]), round(point[1]), round(point[2])]


def take_moment(game: Game, since_tick: int, events: list[tuple[Any, ...]], legs: list[Array]) -> TickSnapshot:
    moment = TickSnapshot()
    _add_players(moment, game, since_tick)
    _add_things(moment, game)
    for event in events:
        _add_event(moment, game, event)
    for rows in legs:
        for slot, weapon, alt, *line, blast in rows[_LEG].tolist():
            start, end, shot = tuple(line[:3]), tuple(line[3:]), {"weapon": weapon, "alt": alt}
            if _is_verdict(game, weapon):
                continue  # how a bolt ends would say who was tagged
            if Weapon(weapon).facts.modes[alt].projectile:
                burst = {"kind": "burst", **shot, "radius": blast}
                moment.trails.append(Trail(slot, burst, end, end, _GUNFIRE if blast else 0.0))
            else:
                moment.trails.append(Trail(slot, {"kind": "beam", **shot}, start, end))
    return moment


def _is_verdict(game: Game, weapon: int) -> bool:
    """Its mode is then kept from everybody, so that no judge can copy another."""
    return game.judging and weapon == Weapon.LINK_GUN


def _add_players(moment: TickSnapshot, game: Game, since_tick: int) -> None:
    everyone = game.world.players[: game.state["player_count"]]
    poses, looks, noises = everyone[_POSE].tolist(), everyone[_LOOKS].tolist(), everyone["noise_tick"].tolist()
    for player in sorted(game.participants.values(), key=lambda player: player.name):
        slot = player.slot
        weapon, next_weapon, trigger, crouched, airborne, shielding, protected_tick, boosted_tick = looks[slot]
        moment.aliases[slot], moment.places[slot], verdict = player.name, poses[slot][:3], _is_verdict(game, weapon)
        if noises[slot][players.GUNFIRE] > since_tick:
            alt = 0 if verdict else int(player.state["last_alt"])
            moment.deeds.append(Deed(slot, {"kind": "fire", "weapon": weapon, "alt": alt}, _GUNFIRE))
        if not player.state["alive"]:
            continue
        x, y, z, yaw, pitch, vx, vy, vz = map(round, poses[slot])
        firing = 0 if next_weapon else min(trigger, 1) if verdict else trigger
        flags = crouched, airborne, shielding, protected_tick > game.tick, boosted_tick > game.tick
        bits = sum(flag << bit for bit, flag in enumerate(flags))
        moment.bodies[slot] = [player.name, x, y, z, yaw & 0xFFFF, pitch, vx, vy, vz, weapon, firing, bits]
        on_the_beat = (game.tick + zlib.crc32(player.name.encode(errors="replace"))) % _TICKS_A_STEP == 0
        if on_the_beat and noises[slot][players.FOOTSTEP] > since_tick:
            moment.deeds.append(Deed(slot, {"kind": "step"}, _FOOTSTEPS))


def _add_things(moment: TickSnapshot, game: Game) -> None:
    shots = game.world.projectiles[: game.state["projectile_count"]][_FLIGHT].tolist()
    for index, (*motion, weapon, alt, falls, live, owner, serial) in enumerate(shots):
        if live:
            motion = list(map(round, motion))
            row = [weapon, 0 if _is_verdict(game, weapon) else alt, *motion, int(falls)]
            moment.flights.append(Flight(index, serial, owner, row, [weapon, alt, *motion, falls | _OWN]))
    items, placed = game.world.items, len(game.level.items)
    there = (items["back_tick"] <= game.tick) & (items["gone_tick"] > game.tick)
    moment.items = there[:placed].tolist()
    for index in (np.flatnonzero(there[placed:]) + placed).tolist():
        if (kind := game.item_kind(index)) in WEAPON_KINDS.values():
            moment.dropped[index] = [int(kind.weapon or 0), *whole(items[["x", "y", "z"]][index].item())]


def _add_event(moment: TickSnapshot, game: Game, event: tuple[Any, ...]) -> None:
    kind, _, slot, other, detail, amount, _, flag = event
    if slot not in game.participants:
        return
    by_another = other != slot and other in game.participants

    def tell(listener: int, **effect: Any) -> None:
        moment.private.setdefault(listener, []).append(effect)

    match kind:
        case kinds.DAMAGED:
            tell(slot, kind="wound", amount=amount, source=moment.places[other] if by_another else None)
            if by_another:
                tell(other, kind="hit")
            # Every death must look alike, or one by a verdict would stand out.
            if game.participants[slot].state["alive"]:
                moment.deeds.append(Deed(slot, {"kind": "hurt"}))
        case kinds.DIED:
            moment.deeds.append(Deed(slot, {"kind": "death"}))
            weapon = weapon_table.CAUSES[detail][1]
            cause = int(weapon) if weapon else "fall" if detail == weapon_table.FELL else "order"
            tell(slot, kind="died", by=game.participants[other].name if by_another else None, cause=cause)
            if by_another:
                tell(other, kind="frag", victim=game.participants[slot].name)
        case kinds.TAGGED:
            tell(slot, kind="hit")
        case kinds.SPAWNED:
            moment.deeds.append(Deed(slot, {"kind": "spawn"}))
        case kinds.CAME_DOWN:
            moment.deeds.append(Deed(slot, {"kind": "land"}, _FOOTSTEPS))
        case kinds.PICKED_UP:
            item = game.item_kind(detail)
            moment.deeds.append(Deed(slot, {"kind": "pickup", "category": item.category.name.lower()}, _PICKUPS))
            tell(slot, kind="took", item=item.name, weapon=other if flag else 0)
