"""The game's own bot, after what UT2004's script says of its skill levels. It never judges."""

import math
from functools import partial

import numpy as np
from attrs import frozen

from tourney.agent import Bot, Category, Item, Opponent, Vec, Weapon, ahead, bearing
from tourney.arena.engine.jit.records import Record
from tourney.gamedata.geometry import UNITS_PER_DEGREE
from tourney.gamedata.weapons import rate

_VIEW_DEGREES = (91, 91, 106, 133, 157, 180, 203, 203)
_TURN_DEGREES = (165, 187, 209, 231, 258, 313, 368, 423)
_HUNT_SECONDS = 6.0


def apply_skill(state: Record, skill: float, judging: bool) -> None:
    """Sets the limits that the engine puts on a native of this skill: its view, turning, speed and leading."""
    state["accuracy"], state["leads"] = 0.0, skill >= 4
    state["view_cosine"] = math.cos(math.radians(np.interp(skill, range(8), _VIEW_DEGREES) / 2))
    state["turn_rate"] = np.interp(skill, range(8), _TURN_DEGREES) * UNITS_PER_DEGREE
    # A slow run would give a native away to the judges.
    state["speed_factor"] = 1.0 if judging else min(1.0, 0.6 + 0.1 * skill)


class Native(Bot):
    """Collects items, and fights whomever it sees. Its `skill`, from 0 to 7, sets how well."""

    @frozen
    class Options:
        """What the arena sets when it adds a native."""

        skill: float = 3

    def __init__(self) -> None:
        self._enemy: Opponent | None = None
        self._item: Item | None = None
        self._decide_at = 0.0
        self._turned_until = 0.0
        self._alt = False
        self._side = 1

    def on_spawn(self) -> None:
        self._enemy = self._item = None

    def on_kill(self, victim: Opponent, killer: object) -> None:
        if victim is self._enemy:
            self._enemy = None

    def on_damage(self, amount: int, attacker: Opponent | None, cause: str) -> None:
        if attacker and attacker.visible and self.random.random() < 0.3:
            self._enemy = attacker
        elif not self.world.visible:
            self._glance(self.me.yaw + 180 * UNITS_PER_DEGREE)

    def on_noise(self, yaw: float, distance: float) -> None:
        if not self.world.visible and distance < 1200 and self.random.random() < 0.08 * self.options.skill:
            self._glance(yaw)

    def _glance(self, yaw: float) -> None:
        if self.world.time >= self._turned_until:
            self.turn_to(yaw)
            self._turned_until = self.world.time + 1.0

    def think(self) -> None:
        if self.world.visible:
            if not (self._enemy and self._enemy.visible):
                self._enemy, self._decide_at = self.world.visible[0], 0.0
            self._fight(self._enemy)
            return
        self.hold_fire()
        if self.world.time >= self._turned_until:
            self.look_at(None)
        if self._enemy and self.world.time - self._enemy.seen_at < _HUNT_SECONDS and self.me.health > 40:
            self._item = None
            if not self.go_to(self._enemy) or self.distance_to(self._enemy) < 100:
                self._enemy = None
        else:
            self._collect()

    def _fight(self, enemy: Opponent) -> None:
        distance = self.distance_to(enemy)
        if self.world.time >= self._decide_at:
            self._decide_at = self.world.time + 1.2 - 0.09 * self.options.skill
            self._choose_tactic(enemy, distance, self._choose_weapon(enemy, distance))
        if self.inventory.current is Weapon.SHIELD_GUN and self.me.firing and distance < 130:
            self.hold_fire()  # it strikes on release
        else:
            self.shoot(enemy, self._alt)
        if self.options.skill >= 2 and self._is_threatened(enemy) and not self.navigator.leaps_within(200):
            aside = self._to_one_side(enemy, 200, self.random.choice((-1, 1)))
            self.dodge(aside, double=self.options.skill >= 3 and self.random.random() < 0.3)

    def _choose_weapon(self, enemy: Opponent, distance: float) -> Weapon:
        above = self.me.position[2] - enemy.position[2]
        standing = self.options.skill >= 4 and not any(self.me.velocity)

        def rating(weapon: Weapon) -> float:
            in_hand = 0.1 if weapon is self.inventory.current else 0.0  # or it would do nothing but switch
            return rate(weapon, distance, above, standing) + in_hand + self.random.uniform(0, 0.05)

        weapon = max(self.inventory.loaded(), key=rating, default=Weapon.SHIELD_GUN)
        self.switch_to(weapon)
        self._alt = (weapon is Weapon.MINIGUN and distance > 1200) or (
            weapon is Weapon.FLAK_CANNON and 750 < distance < 1400
        )
        return weapon

    def _choose_tactic(self, enemy: Opponent, distance: float, weapon: Weapon) -> None:
        if self.me.health < 40 or weapon <= Weapon.ASSAULT_RIFLE:
            self._collect()
            return
        self._item = None
        if distance > 1.5 * weapon.facts.best_distance:
            self.go_to(enemy)
        elif self.random.random() < 0.6 - 0.12 * self.options.skill:
            self.stop()
        else:
            self._strafe(enemy)

    def _strafe(self, enemy: Opponent) -> None:
        """Keeps to the graph, for the game's bots test for walls and ledges before they sidestep."""
        if self.random.random() < 0.2:
            self._side = -self._side
        wish = self._to_one_side(enemy, 450, self._side)
        self.move(min(self.world.graph.places_near(self.me.position), key=partial(math.dist, wish), default=wish))

    def _to_one_side(self, enemy: Opponent, distance: float, side: int) -> Vec:
        turn = side * self.random.uniform(65, 115) * UNITS_PER_DEGREE
        return ahead(self.me.position, bearing(self.me.position, enemy.position) + turn, distance)

    def _is_threatened(self, enemy: Opponent) -> bool:
        here = self.me.position
        for shot in self.world.projectiles:
            x, y, z = shot.location
            nearest = (
                x + shot.velocity[0] * shot.impact_time,
                y + shot.velocity[1] * shot.impact_time,
                z + shot.velocity[2] * shot.impact_time,
            )
            if 0.1 < shot.impact_time < 1 and math.dist(nearest, here) < 100:
                return self.random.random() < 0.12 * self.options.skill
        return self.options.skill >= 4 and enemy.firing > 0 and self.random.random() < 0.1

    def _collect(self) -> None:
        item = self._item
        if item and self.navigator.busy and item.expected_at <= self.world.time and self.can_use(item):
            return
        if item and not self.navigator.busy:
            item.expected_at = max(item.expected_at, self.world.time + 10)  # taken, or out of reach
        wanted = [item for item in self.world.available_items() if self.can_use(item)]
        self._item = max(wanted, key=self._worth, default=None)
        if not (self._item and self.go_to(self._item)):
            self.roam()

    def _worth(self, item: Item) -> float:
        desire = item.kind.desire
        if item.kind.category is Category.HEALTH and self.me.health < 60:
            desire *= 3
        elif item.kind.category is Category.WEAPON and len(self.inventory.loaded()) <= 2:
            desire *= 6
        elif item.kind.category is Category.AMMO and item.kind.weapon not in self.inventory:
            desire *= 0.2
        return desire / (300 + math.dist(self.me.position, item.position))
