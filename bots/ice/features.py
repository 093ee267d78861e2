"""Table I: the 16 features from which a tactic is chosen, each from 0 to 1."""

import math
from collections import Counter, deque
from typing import NamedTuple

from tourney.agent import Bot, Category, Item, Opponent, Weapon, bearing, turn_between
from tourney.gamedata.physics import FULL_TURN, MAX_ARMOUR, MAX_HEALTH

from .tactics import Tactic

FAR = 3000.0
FULL_ENDURANCE = MAX_HEALTH + MAX_ARMOUR
LONG_WATCH = 30.0
_WIDE = 1500.0
_HEALTH_THINKS, _BIG_CHANGE = 8, 100
_NEARBY, _MANY_NODES, _MANY_OPPONENTS = 600.0, 20, 4
_MOVING = 30.0
_TACTICS_KEPT = 5
_FLAK_CHUNKS, _STRONGEST = 9, 140.0


class Features(NamedTuple):
    """The inputs of the tactic networks. Tactic logs store these names."""

    endurance: float
    distance: float
    corridor_width: float
    health_change: float  # 0.5 is none
    cure_distance: float
    own_range: float
    own_power: float
    target_range: float
    target_power: float
    direction: float  # 0 when the target faces us, 1 when it has its back to us
    path_nodes: float
    opponents: float
    observation_time: float
    tagged: float
    target_moving: float
    previous_tactics: float


def _power(weapon: Weapon) -> float:
    """The primary fire's damage in a second, if it all hits."""
    mode = weapon.facts.modes[0]
    return min(1.0, mode.damage * (_FLAK_CHUNKS if weapon is Weapon.FLAK_CANNON else 1) / mode.interval / _STRONGEST)


class FeatureReader:
    """Computes the features, and remembers what they need from earlier cycles. A cure is health or armour."""

    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._healths: deque[int] = deque(maxlen=_HEALTH_THINKS + 1)
        self._watched: Counter[Opponent] = Counter()  # in milliseconds
        self._updated_at = bot.world.time
        self._tactics = deque([Tactic.APPROACH] * _TACTICS_KEPT, maxlen=_TACTICS_KEPT)
        self._nodes = [node.position for node in bot.world.graph.nodes.values()]
        self._cures = [i for i in bot.world.items.values() if i.kind.category in (Category.HEALTH, Category.ARMOUR)]
        self._weapons: dict[Weapon | None, tuple[float, float]] = {
            weapon: (weapon.facts.best_distance / FAR, _power(weapon)) for weapon in Weapon
        }
        self._weapons[None] = 0.0, 0.0
        if bot.judging_gun:
            self._weapons[Weapon.LINK_GUN] = Weapon.LINK_GUN.facts.best_distance / FAR, 0.0

    def begin_life(self) -> None:
        self._healths.clear()
        self._updated_at = self._bot.world.time

    def update(self, target: Opponent | None) -> None:
        now = self._bot.world.time
        self._healths.append(self._bot.me.health)
        if target and target.visible:
            self._watched[target] += round((now - self._updated_at) * 1000)
        self._updated_at = now

    def note_tactic(self, tactic: Tactic) -> None:
        """The networks know hide-and-shoot as the tactic whose place it takes."""
        self._tactics.appendleft(Tactic.OBSERVE if tactic is Tactic.HIDE_AND_SHOOT else tactic)

    def useful_cures(self) -> list[Item]:
        bot = self._bot
        return [item for item in self._cures if item.expected_at <= bot.world.time and bot.can_use(item)]

    def read(self, target: Opponent, tagged: bool) -> Features:
        bot, me, here = self._bot, self._bot.me, self._bot.me.position
        cure = min([math.dist(here, item.position) for item in self.useful_cures()], default=FAR)
        nearby = len([place for place in self._nodes if math.dist(place, here) < _NEARBY])
        # The last tactics become the digits of a fraction in base 4, the latest first.
        packed = sum(tactic / 4 ** (age + 1) for age, tactic in enumerate(self._tactics)) / (1 - 4**-_TACTICS_KEPT)
        values = (
            (me.health + me.armour) / FULL_ENDURANCE,
            math.dist(here, target.position) / FAR,
            self._corridor_width(target) / _WIDE,
            0.5 + (me.health - self._healths[0]) / _BIG_CHANGE / 2,
            cure / FAR,
            *self._weapons[bot.inventory.current],
            *self._weapons[target.weapon],
            abs(turn_between(target.yaw, bearing(target.position, here))) / (FULL_TURN / 2),
            nearby / _MANY_NODES,
            len(bot.world.visible) / _MANY_OPPONENTS,
            self._watched[target] / 1000 / LONG_WATCH,
            float(tagged),
            float(math.hypot(*target.velocity) > _MOVING),
            packed,
        )
        return Features._make([0.0 if value < 0 else 1.0 if value > 1 else value for value in values])

    def _corridor_width(self, target: Opponent) -> float:
        """The width of the walkable space around the bot, measured across the line to the target."""
        x, y, _ = here = self._bot.me.position
        angle = math.atan2(target.position[1] - y, target.position[0] - x)
        cos, sin = math.cos(angle), math.sin(angle)
        offsets = [0.0, *((py - y) * cos - (px - x) * sin for px, py, _ in self._bot.world.graph.places_near(here))]
        return max(offsets) - min(offsets)
