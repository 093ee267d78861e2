"""Pogamut 3's HunterBot example, rule for rule."""

import math

from tourney.agent import Bot, Category, Figure, Item, Journey, Opponent, Vec, Weapon

_PRIMARY, _ALTERNATE = False, True
# By distance to the enemy. If no weapon of that range is loaded, the fallback list is tried.
_PREFERENCES = (
    (500, ((Weapon.FLAK_CANNON, _PRIMARY), (Weapon.LINK_GUN, _PRIMARY))),
    (1000, ((Weapon.LINK_GUN, _ALTERNATE), (Weapon.MINIGUN, _PRIMARY))),
    (5000, ((Weapon.LIGHTNING_GUN, _ALTERNATE), (Weapon.SHOCK_RIFLE, _PRIMARY))),  # only the zoom, as in the original
)
_FALLBACK = (
    (Weapon.LIGHTNING_GUN, _PRIMARY),
    (Weapon.SHOCK_RIFLE, _PRIMARY),
    (Weapon.MINIGUN, _ALTERNATE),
    (Weapon.FLAK_CANNON, _PRIMARY),
    (Weapon.ROCKET_LAUNCHER, _PRIMARY),
    (Weapon.LINK_GUN, _PRIMARY),
    (Weapon.ASSAULT_RIFLE, _PRIMARY),
    (Weapon.BIO_RIFLE, _PRIMARY),
)
_CHOICES = [(limit, band + _FALLBACK) for limit, band in (*_PREFERENCES, (math.inf, ()))]
_TURN_WHEN_HIT, _TURN_SECONDS = 32000, 0.55
_PURSUIT_THINKS = 30
_HEAL_BELOW, _FULL_HEALTH = 75, 100
_AVOID_SECONDS = 10.0
# Looking up an enum's member is slow, so these are looked up once.
_OVER = Journey.ARRIVED, Journey.FAILED
_WEAPON, _HEALTH, _ALWAYS_WANTED = Category.WEAPON, Category.HEALTH, (Category.ARMOUR, Category.DOUBLE_DAMAGE)


class Hunter(Bot):
    """Pogamut's HunterBot: runs at whoever it sees, never strafes, never judges."""

    def __init__(self) -> None:
        self._enemy: Opponent | None = None
        self._item: Item | None = None
        self._destination: Vec | None = None  # of the last trip to an item, or the last random walk
        self._pursued_for = 0
        self._hurt = False
        self._turn_ends_at = 0.0
        self._avoid_until: dict[Item, float] = {}

    def on_spawn(self) -> None:
        self._enemy = self._item = None
        self._hurt = False

    def on_damage(self, amount: int, attacker: Opponent | None, cause: str) -> None:
        self._hurt = True

    def on_kill(self, victim: Opponent, killer: Figure | None) -> None:
        if victim is self._enemy:
            self._enemy = None

    def think(self) -> None:
        hurt, self._hurt = self._hurt, False
        if self.navigator.state in _OVER:
            self._end_journey()
        if self.world.visible and self.inventory.loaded():
            self._engage()
            return
        self.hold_fire()
        if hurt:
            self._item = None
            self.stop()
            self.turn_to(self.me.yaw + _TURN_WHEN_HIT)
            self._turn_ends_at = self.world.time + _TURN_SECONDS
            return
        if self.world.time >= self._turn_ends_at:
            self.look_at(None)
        if self._enemy and self.inventory.loaded():
            self._pursue(self._enemy)
        elif not (self.me.health < _HEAL_BELOW and self._heal()):
            self._collect()

    def _end_journey(self) -> None:
        if self._item and (self.navigator.state is Journey.FAILED or self._is_there(self._item)):
            self._avoid_until[self._item] = self.world.time + _AVOID_SECONDS
        self._enemy = self._item = None
        self.stop()

    def _engage(self) -> None:
        if not (self._enemy and self._enemy.visible):
            self._enemy = self.world.visible[0]
        enemy, self._item, self._pursued_for = self._enemy, None, 0
        distance = self.distance_to(enemy)
        choice = self._preferred_weapon(distance)
        if choice:
            self.switch_to(choice[0])
            self.shoot(enemy, alt=choice[1])
        else:
            self.hold_fire()
        if distance > self.random.uniform(200, 1000) or not choice:
            self.go_to(enemy)
        else:
            self.stop()

    def _preferred_weapon(self, distance: float) -> tuple[Weapon, bool] | None:
        loaded = self.inventory.loaded()
        for limit, choices in _CHOICES:
            if distance <= limit:
                for choice in choices:
                    if choice[0] in loaded:
                        return choice
                break
        return None

    def _pursue(self, enemy: Opponent) -> None:
        self._pursued_for += 1
        if self._pursued_for > _PURSUIT_THINKS:
            self._enemy = None
            self.stop()
        else:
            self.go_to(enemy)

    def _heal(self) -> bool:
        item = self._item
        if not (item and item.kind.category is _HEALTH and self._is_there(item)):
            health = (item for item in self.world.items.values() if item.kind.category is _HEALTH)
            item = self.navigator.nearest(filter(self._is_there, health))
            if item:
                self._fetch(item)
        return item is not None

    def _collect(self) -> None:
        if self.navigator.busy and self.navigator.goal == self._destination:
            return
        if candidates := [item for item in self.world.available_items() if self._wants(item) and self._is_there(item)]:
            self._fetch(self.random.choice(candidates))
        else:
            self.stop()
            self.roam()
            self._item, self._destination = None, self.navigator.goal

    def _fetch(self, item: Item) -> None:
        self.go_to(item)
        self._item, self._destination = item, self.navigator.goal

    def _is_there(self, item: Item) -> bool:
        return max(item.expected_at, self._avoid_until.get(item, 0.0)) <= self.world.time

    def _wants(self, item: Item) -> bool:
        kind = item.kind
        if kind.category is _WEAPON and kind.weapon:
            return kind.weapon not in self.inventory or self.inventory.ammo(kind.weapon) == 0
        if kind.name == "health":
            return self.me.health < _FULL_HEALTH
        return kind.category in _ALWAYS_WANTED
