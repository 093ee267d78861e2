"""What one browser is told of a tick. Nothing here looks at a player's kind, id or slot number."""

import itertools
import math
from typing import Any

import numpy as np

from tourney.arena.browser.tick_snapshot import Effect, Point, TickSnapshot, Trail, rounded
from tourney.arena.engine.players import MAX_PLAYERS
from tourney.arena.engine.sightlines import look_around
from tourney.arena.game.state import Game, Participant
from tourney.gamedata.physics import FULL_TURN
from tourney.gamedata.weapons import Weapon

_MOST_PROJECTILES, _MOST_SPARKS = 18, 3  # a spark is a burst that does no splash
_SECTORS, _DISTANCE_BAND, _HEIGHT_BAND = 16, 1.5, 128
_PREDICTED = ("fire", "beam", "step", "land", "hurt")  # a browser makes these for its own player, without waiting

_OWN_REALS = "x y z vx vy vz yaw pitch ready_at switch_allowed_at switched_at trigger_since".split()  # noqa: SIM905
_OWN_OTHERS = """
    life alive health armour adrenaline combo score weapon next_weapon charging owned shielding two_rifles
    airborne crouched dodging may_double_jump second_jump_ticks dodge_lock_ticks
""".split()  # noqa: SIM905


class View:
    """What a spectator is told: every player, and nothing that is private to one."""

    def __init__(self) -> None:
        # The engine's serial numbers would count the shots of unseen players.
        self._ids: dict[int, int] = {}
        self._numbers = itertools.cycle(range(1000))

    def show(self, snapshot: TickSnapshot) -> dict[str, Any]:
        effects = [_with_alias(snapshot, entry.slot, entry.effect) for entry in snapshot.player_effects]
        effects += [_traced(snapshot, trail, trail.slot in snapshot.player_rows) for trail in snapshot.trails]
        return {
            "players": list(snapshot.player_rows.values()),
            "projectiles": self._numbered([(shot.row, shot.serial) for shot in snapshot.shots]),
            "items": "".join("01"[there] for there in snapshot.items),
            "dropped": sorted(snapshot.dropped.values()),
            "effects": sorted(effects, key=repr),
            **_lifts(snapshot),
        }

    def _numbered(self, shots: list[tuple[list[int], int]]) -> list[list[int]]:
        shots.sort()
        self._ids = {serial: self._ids[serial] if serial in self._ids else next(self._numbers) for _, serial in shots}
        return [[self._ids[serial], *row] for row, serial in shots]


class PlayerView(View):
    """What a player is told: its own state, what it could see, and the rough place of what it only hears."""

    def __init__(self, game: Game, player: Participant) -> None:
        super().__init__()
        self._game, self._player = game, player
        self._reals, self._others = game.world.players[_OWN_REALS], game.world.players[_OWN_OTHERS]
        sizes = MAX_PLAYERS, len(game.world.items), len(game.world.projectiles)
        self._flags = [np.zeros(size, np.bool_) for size in sizes]

    def show(self, snapshot: TickSnapshot) -> dict[str, Any]:
        slot = self._player.slot
        here, (players, items, projectiles) = snapshot.places[slot], self._flags
        trails = [trail for trail in snapshot.trails if trail.slot != slot or trail.effect["kind"] not in _PREDICTED]
        lines = np.array([(*trail.start, *trail.end, 0.0, 0.0) for trail in trails]).reshape(-1, 8)
        look_around(self._game.world, slot, players, items, projectiles, lines)
        seen = {other for other in snapshot.places if players[other]}

        shots = [
            (shot.owners_row if shot.owner == slot else shot.row, shot.serial)
            for shot in snapshot.shots
            if projectiles[shot.index]
        ]
        if len(shots) > _MOST_PROJECTILES:
            shots.sort(key=lambda shot: (_is_chunk(shot[0]), math.dist(shot[0][2:5], here), shot[0]))
        effects = self._player_effects(snapshot, seen) + _trails(snapshot, trails, lines[:, 6:].tolist(), seen, here)
        return {
            "you": self._own_state(),
            "players": [row for other, row in snapshot.player_rows.items() if other in seen],
            "projectiles": self._numbered(shots[:_MOST_PROJECTILES]),
            "items": "".join(
                "01"[there] if shown else "-" for there, shown in zip(snapshot.items, items.tolist(), strict=False)
            ),
            "dropped": sorted(row for index, row in snapshot.dropped.items() if items[index]),
            "effects": sorted(effects, key=repr),
            **_lifts(snapshot),
        }

    def _own_state(self) -> dict[str, Any]:
        slot, state, tick = self._player.slot, self._player.state, self._game.tick
        return {
            **{name: round(value, 3) for name, value in zip(_OWN_REALS, self._reals[slot].item(), strict=True)},
            **dict(zip(_OWN_OTHERS, map(int, self._others[slot].item()), strict=True)),
            "ammo": state["ammo"].tolist(),
            "boost_ticks": max(0, int(state["double_damage_tick"]) - tick),
        }

    def _player_effects(self, snapshot: TickSnapshot, seen: set[int]) -> list[Effect]:
        slot, effects = self._player.slot, list[Effect]()
        here = snapshot.places[slot]
        for entry in snapshot.player_effects:
            place = snapshot.places[entry.slot]
            if entry.slot in seen:
                effects.append(_with_alias(snapshot, entry.slot, entry.effect))
            elif entry.slot == slot:
                if entry.effect["kind"] not in _PREDICTED:
                    effects.append({**entry.effect, "at": rounded(here), "own": True})
            elif math.dist(here, place) < entry.earshot:
                effects.append({**entry.effect, "at": _roughly(place, here), "hidden": True})
        for effect in snapshot.private.get(slot, ()):
            if source := effect.get("source"):
                effect = {**effect, "source": _sector(source, here) * FULL_TURN // _SECTORS}
            effects.append(effect)
        return effects


def _trails(
    snapshot: TickSnapshot, trails: list[Trail], sights: list[list[float]], seen: set[int], here: Point
) -> list[Effect]:
    effects, sparks = [], []
    for trail, (first, last) in zip(trails, sights, strict=True):
        if first < 0:
            if math.dist(here, trail.end) < trail.earshot:
                effects.append({**trail.effect, "at": _roughly(trail.end, here), "hidden": True})
        elif trail.effect.get("radius") == 0:
            sparks.append(_traced(snapshot, trail, False))
        else:
            in_sight = Trail(trail.slot, trail.effect, _partway(trail, first), _partway(trail, last))
            effects.append(_traced(snapshot, in_sight, trail.slot in seen and trail.slot in snapshot.player_rows))
    return effects + sorted(sparks, key=lambda spark: (math.dist(spark["at"], here), repr(spark)))[:_MOST_SPARKS]


def _lifts(snapshot: TickSnapshot) -> dict[str, list[int]]:
    return {"lifts": snapshot.lifts} if snapshot.lifts else {}


def _is_chunk(row: list[int]) -> bool:
    """Flak comes in such numbers that it is the first to be left out."""
    return row[0] == Weapon.FLAK_CANNON and not row[1]


def _with_alias(snapshot: TickSnapshot, slot: int, effect: Effect) -> Effect:
    """Adds the player's alias to an effect. A living player's has no place: it happens where that player is drawn."""
    if slot in snapshot.player_rows:
        return {**effect, "alias": snapshot.player_rows[slot][0]}
    return {**effect, "at": rounded(snapshot.places[slot]), "alias": snapshot.aliases[slot]}


def _traced(snapshot: TickSnapshot, trail: Trail, shooter_shows: bool) -> Effect:
    if trail.effect["kind"] == "burst":
        return {**trail.effect, "at": rounded(trail.end)}
    origin = {"alias": snapshot.aliases[trail.slot]} if shooter_shows else {"from": rounded(trail.start)}
    return {**trail.effect, **origin, "to": rounded(trail.end)}


def _partway(trail: Trail, distance: float) -> Point:
    share = distance / max(math.dist(trail.start, trail.end), 1e-9)
    x, y, z = (start + (end - start) * share for start, end in zip(trail.start, trail.end, strict=True))
    return x, y, z


def _sector(place: Point, here: Point) -> int:
    return round(math.atan2(place[1] - here[1], place[0] - here[0]) / math.tau * _SECTORS) % _SECTORS


def _roughly(place: Point, here: Point) -> list[int]:
    """A place blurred to about the accuracy of hearing."""
    way = _sector(place, here) * math.tau / _SECTORS
    far = _DISTANCE_BAND ** round(math.log(max(math.dist(place[:2], here[:2]), 64.0), _DISTANCE_BAND))
    above = round((place[2] - here[2]) / _HEIGHT_BAND) * _HEIGHT_BAND
    return rounded((here[0] + far * math.cos(way), here[1] + far * math.sin(way), here[2] + above))
