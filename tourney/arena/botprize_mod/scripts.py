"""How natives and synthetic people use the judging gun. Otherwise both play as any native does."""

from tourney.agent import Opponent, Weapon
from tourney.arena.native_bot import Native

_TRYING, _AFTER_A_MISS, _AFTER_A_TAG = 3.0, 5.0, 30.0  # seconds


class ModNative(Native):
    """Fires the judging gun only when its other guns are empty, and then in either mode."""

    def _fight(self, enemy: Opponent) -> None:
        if any(weapon is not Weapon.SHIELD_GUN for weapon in self.inventory.loaded()):
            super()._fight(enemy)
        else:
            self._collect()
            self.tag(enemy, self.random.random() < 0.5)


class SyntheticJudge(Native):
    """Stands in for a person. Now and then it tags its enemy, with a verdict that is the toss of a coin."""

    def __init__(self) -> None:
        super().__init__()
        self._due: dict[Opponent, float] = {}  # when each is next to be tagged
        self._give_up_at: dict[Opponent, float] = {}
        self._says_human = False

    def on_tag(self, target: Opponent, human: bool) -> None:
        self._give_up_at[target], self._due[target] = 0.0, self.world.time + _AFTER_A_TAG

    def _fight(self, enemy: Opponent) -> None:
        now = self.world.time
        if now >= self._due.get(enemy, 0.0):
            self._give_up_at[enemy], self._due[enemy] = now + _TRYING, now + _TRYING + _AFTER_A_MISS
            self._says_human = self.random.random() < 0.5
        if now < self._give_up_at.get(enemy, 0.0):
            self.go_to(enemy)
            self.tag(enemy, self._says_human)
        else:
            super()._fight(enemy)
