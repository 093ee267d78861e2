"""Uses and trains the weapon network."""

from tourney.agent import Bot, Weapon

from .learner import TdFalcon
from .pending_shots import PendingShots
from .state import WEAPONS, distance_input

_HOLD = 2.0  # a switch takes two thirds of a second, so a choice stands for this long
_USUAL_DISTANCE, _MELEE_RANGE = 800.0, 150.0


class WeaponLearner:
    """Chooses a weapon for the enemy's distance, and learns from the outcome of each shot."""

    def __init__(self, bot: Bot, learner: TdFalcon) -> None:
        self._bot, self._learner = bot, learner
        self._shots = PendingShots()
        self._distance = _USUAL_DISTANCE
        self._hits: list[tuple[str, int, str]] = []
        self._kills: list[str] = []
        self._ammo: dict[Weapon, int] = {}  # as of the last cycle or pickup; less of it means a shot
        self._loaded: list[Weapon] = []
        self._choose_at = 0.0
        self._has_target = False

    def note_hit(self, victim: str, damage: int, cause: str) -> None:
        # A hit can be reported before the batch that shows its shot, so it waits for that.
        self._hits.append((victim, damage, cause))

    def note_kill(self, victim: str) -> None:
        self._kills.append(victim)

    def note_pickup(self) -> None:
        self._count_ammo()

    def _count_ammo(self) -> None:
        """Counts only while there is a target, since other shots teach nothing."""
        inventory, self._ammo = self._bot.inventory, {}
        if self._has_target:
            for weapon in inventory.ids:
                self._ammo[weapon] = inventory.ammo(weapon)
            self._ammo.pop(Weapon.SHIELD_GUN, None)

    def note_strike(self) -> None:
        """Records a Shield Gun strike, which spends no ammo and so cannot be detected as other shots are."""
        self._shots.fired(Weapon.SHIELD_GUN, self._distance, self._bot.world.time)

    def note_death(self, teaches: bool) -> None:
        if teaches:
            self._credit_hits()  # before the next life's clock makes these hits look late
        else:
            self._shots, self._hits, self._kills = PendingShots(), [], []
        self._ammo, self._loaded = {}, []

    def update(self, distance: float | None) -> None:
        """Once a cycle. `distance` is to the opponent being fought, if there is one in sight."""
        inventory, now = self._bot.inventory, self._bot.world.time
        for weapon, ammo in self._ammo.items():
            if inventory.ammo(weapon) < ammo:
                self._shots.fired(weapon, self._distance, now)
        self._distance, self._has_target = distance or self._distance, distance is not None
        self._count_ammo()
        if self._hits or self._kills:
            self._credit_hits()
        for shot in self._shots.settle(now):
            if self._bot.options.weapons == "learn":
                self._learner.network.learn(distance_input(shot.distance), WEAPONS.index(shot.weapon), shot.reward)

    def _credit_hits(self) -> None:
        for victim, damage, cause in self._hits:
            self._shots.hit(victim, damage, cause, self._bot.world.time)
        for victim in self._kills:
            self._shots.killed(victim)
        self._hits, self._kills = [], []

    def choose(self, fighting: bool) -> None:
        """Switches to the best weapon when the loaded weapons change, and from time to time in a fight."""
        bot, loaded = self._bot, self._bot.inventory.loaded()
        if not loaded or (loaded == self._loaded and not (fighting and bot.world.time >= self._choose_at)):
            return
        self._loaded, self._choose_at = loaded, bot.world.time + _HOLD
        if bot.options.weapons == "expert":
            bot.switch_to_best()
        else:
            # The Shield Gun is never fired from afar, so no miss would ever teach that it cannot reach.
            too_far = len(loaded) > 1 and not (fighting and self._distance < _MELEE_RANGE)
            held = [WEAPONS.index(weapon) for weapon in loaded if not (too_far and weapon is Weapon.SHIELD_GUN)]
            bot.switch_to(WEAPONS[self._learner.choose(distance_input(self._distance), held)])
