"""The bot `falcon`. Every 200 ms it learns from its last decision's reward, and decides again."""

import math
from typing import Any

import attrs

from tourney.agent import Bot, Category, Figure, ItemKind, Opponent, Vec, Weapon

from .behaviours import Behaviours
from .fighting import Fighter
from .items import ItemChooser
from .knowledge import Knowledge
from .learner import TdFalcon
from .network import Network
from .options import FalconOptions, starting_knowledge
from .state import Behaviour, Situation
from .version1 import FighterVersion1, ItemChooserVersion1
from .weapons import WeaponLearner

KILL, SUCCESS, DEATH = 1.0, 0.75, 0.0
_NOT_A_FRAG = "Engine.DamageType"  # the cause of a death by a tag or a restart, which teaches nothing
_BEHAVIOURS = list(Behaviour)
_TAKEOVER = 0.5  # another opponent becomes the enemy at this share of the present one's distance
_Decision = tuple[tuple[float, ...], Behaviour]


class Falcon(Bot):
    """FALCONBot: two FALCON networks learn which behaviour and which weapon to choose, while it plays."""

    skill = 7
    cycle = 0.2
    Options = FalconOptions  # type: ignore[assignment]

    @classmethod
    def load(cls, options: FalconOptions) -> Any:
        scratch = Network(1, 1)
        for _ in range(2):
            scratch.learn([0.0], 0, 0.0)  # compiles the equations now, not in the first moments of play
        return starting_knowledge(options)

    def restore(self, learned: Any) -> None:
        self.knowledge = Knowledge.from_json(learned)
        self.behaviour_td, self.weapon_td = (
            TdFalcon(network, self.random) for network in (self.knowledge.behaviour, self.knowledge.weapons)
        )
        # A network that does not learn has nothing to gain by exploring.
        epsilons = {"learn": self.behaviour_td.epsilon, "fixed": 0.0, "random": 1.0}
        self.behaviour_td.epsilon = epsilons[self.options.behaviours]
        self.weapon_td.epsilon *= self.options.weapons == "learn"
        self._is_version1 = self.knowledge.version == 1
        chooser, fighter = (ItemChooserVersion1, FighterVersion1) if self._is_version1 else (ItemChooser, Fighter)
        self._item_chooser, self._weapon_learner = chooser(self), WeaponLearner(self, self.weapon_td)
        self._fighter = fighter(self, self._item_chooser, self._weapon_learner)
        self.behaviours = Behaviours(self, self._item_chooser, self._fighter)

    def save(self) -> Any:
        parameters = self.knowledge.parameters
        return attrs.evolve(self.knowledge, parameters=parameters.after_trial()).as_json()

    def __init__(self) -> None:
        self._enemy: Opponent | None = None
        self._step: _Decision | None = None  # the decision that awaits its reward
        self._attack: _Decision | None = None  # the last decision to engage an opponent in sight
        self._reward: float | None = None
        self._hurt = False
        self._owned: list[Weapon] = []

    def think(self) -> None:
        enemy = self._choose_enemy()
        self._item_chooser.look()
        state = self._situation().inputs()
        self._learn(self._reward, state)
        behaviour = _BEHAVIOURS[self.behaviour_td.choose(state)]
        fighting = behaviour is Behaviour.ENGAGE and bool(self.world.visible)
        self._weapon_learner.update(math.dist(self.me.position, enemy.position) if enemy and fighting else None)
        self._weapon_learner.choose(fighting)
        self.behaviours.act(behaviour, enemy, self._hurt)
        self._step, self._hurt, self._owned = (state, behaviour), False, list(self.inventory.ids)
        if fighting:
            self._attack = self._step

    def _choose_enemy(self) -> Opponent | None:
        if self.world.visible:
            here, enemy, nearest = self.me.position, self._enemy, self.world.visible[0]
            if not (enemy and enemy.visible) or math.dist(here, nearest.position) < _TAKEOVER * math.dist(
                here, enemy.position
            ):
                self._enemy = nearest
        return self._enemy

    def _situation(self) -> Situation:
        item_chooser, weapon = self._item_chooser, self.inventory.current
        return Situation(
            health=self.me.health,
            being_damaged=self._hurt,
            opponent_in_sight=bool(self.world.visible),
            adequate_ammo=weapon is not None and not item_chooser.is_low(weapon),
            health_nearby=item_chooser.is_any_nearby(item_chooser.health),
            weapon_nearby=item_chooser.is_any_nearby(item_chooser.weapons),
            well_armed=item_chooser.is_well_armed(),
            behaviour=self.behaviours.current,
        )

    def _learn(self, reward: float | None, next_state: tuple[float, ...] | None) -> None:
        if self._step and self.options.behaviours == "learn":
            self.behaviour_td.learn(*self._step, reward, next_state)
        self._step = self._reward = None

    def _add_reward(self, reward: float) -> None:
        self._reward = max(reward, self._reward or 0.0)

    def _reward_attack(self, reward: float) -> None:
        """A shot can land after the bot has turned to something else, which must not get the credit for it."""
        if self._attack is self._step or self._is_version1:
            self._add_reward(reward)
        elif self._attack and self.options.behaviours == "learn":
            self.behaviour_td.learn(*self._attack, reward, None)

    def on_hit(self, victim: Opponent, amount: int, cause: str) -> None:
        self._reward_attack(SUCCESS)
        self._weapon_learner.note_hit(victim.id, amount, cause)

    def on_kill(self, victim: Opponent, killer: Figure | None) -> None:
        if killer is self.me:
            self._reward_attack(KILL)
            self._weapon_learner.note_kill(victim.id)
        if victim is self._enemy:
            self._enemy = None

    def on_pickup(self, kind: ItemKind) -> None:
        self._weapon_learner.note_pickup()
        if kind.category is Category.HEALTH or (kind.category is Category.WEAPON and kind.weapon not in self._owned):
            self._add_reward(SUCCESS)

    def on_damage(self, amount: int, attacker: Opponent | None, cause: str) -> None:
        self._hurt = True

    def on_wall(self, normal: Vec) -> None:
        self._fighter.on_wall()

    def on_death(self, killer: Opponent | None, cause: str) -> None:
        if cause != _NOT_A_FRAG:
            self._learn(DEATH, None)
        self._weapon_learner.note_death(teaches=cause != _NOT_A_FRAG)

    def on_spawn(self) -> None:
        self._enemy = self._step = self._reward = None
        self._hurt, self.behaviours.current = False, Behaviour.RUN_AROUND
        self._item_chooser.forget()
