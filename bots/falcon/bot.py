"""The bot `falcon`: senses, rewards, and one decision and one lesson every 200 ms."""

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
from .weapons import WeaponLearner

KILL, SUCCESS, DEATH = 1.0, 0.75, 0.0
_BY_ORDER = "Engine.DamageType"  # a verdict or a restart
_BEHAVIOURS = list(Behaviour)
_TAKEOVER = 0.5  # another opponent becomes the enemy at this share of the present one's distance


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
        self.decider, self._armourer = (
            TdFalcon(network, self.random) for network in (self.knowledge.behaviour, self.knowledge.weapons)
        )
        # A network that does not learn has nothing to gain by exploring.
        self.decider.epsilon = {"learn": self.decider.epsilon, "fixed": 0.0, "random": 1.0}[self.options.behaviours]
        self._armourer.epsilon *= self.options.weapons == "learn"
        self._forager, self._gunnery = ItemChooser(self), WeaponLearner(self, self._armourer)
        self._fighter = Fighter(self, self._forager, self._gunnery)
        self.behaviours = Behaviours(self, self._forager, self._fighter)

    def save(self) -> Any:
        parameters = self.knowledge.parameters
        return attrs.evolve(self.knowledge, parameters=parameters.after_trial()).as_json()

    def __init__(self) -> None:
        self._enemy: Opponent | None = None
        self._step: tuple[tuple[float, ...], Behaviour] | None = None  # the decision that awaits its reward
        self._reward: float | None = None
        self._hurt = False
        self._owned: list[Weapon] = []

    def think(self) -> None:
        enemy = self._choose_enemy()
        self._forager.look()
        state = self._situation().inputs()
        self._learn(self._reward, state)
        behaviour = _BEHAVIOURS[self.decider.choose(state)]
        fighting = behaviour is Behaviour.ENGAGE and bool(self.world.visible)
        self._gunnery.watch(math.dist(self.me.position, enemy.position) if enemy and fighting else None)
        self._gunnery.choose(fighting)
        self.behaviours.act(behaviour, enemy, self._hurt)
        self._step, self._hurt, self._owned = (state, behaviour), False, list(self.inventory.ids)

    def _choose_enemy(self) -> Opponent | None:
        if self.world.visible:
            here, enemy, nearest = self.me.position, self._enemy, self.world.visible[0]
            if not (enemy and enemy.visible) or math.dist(here, nearest.position) < _TAKEOVER * math.dist(
                here, enemy.position
            ):
                self._enemy = nearest
        return self._enemy

    def _situation(self) -> Situation:
        forager, weapon = self._forager, self.inventory.current
        return Situation(
            health=self.me.health,
            being_damaged=self._hurt,
            opponent_in_sight=bool(self.world.visible),
            adequate_ammo=weapon is not None and not forager.is_low(weapon),
            health_nearby=bool(forager.health),
            weapon_nearby=bool(forager.weapons),
            well_armed=forager.is_well_armed(),
            behaviour=self.behaviours.current,
        )

    def _learn(self, reward: float | None, next_state: tuple[float, ...] | None) -> None:
        if self._step and self.options.behaviours == "learn":
            self.decider.learn(*self._step, reward, next_state)
        self._step = self._reward = None

    def _earn(self, reward: float) -> None:
        self._reward = max(reward, self._reward or 0.0)

    def on_hit(self, victim: Opponent, amount: int, cause: str) -> None:
        self._earn(SUCCESS)
        self._gunnery.note_hit(victim.id, amount, cause)

    def on_kill(self, victim: Opponent, killer: Figure | None) -> None:
        if killer is self.me:
            self._earn(KILL)
            self._gunnery.note_kill(victim.id)
        if victim is self._enemy:
            self._enemy = None

    def on_pickup(self, kind: ItemKind) -> None:
        self._gunnery.note_pickup()
        if kind.category is Category.HEALTH or (kind.category is Category.WEAPON and kind.weapon not in self._owned):
            self._earn(SUCCESS)

    def on_damage(self, amount: int, attacker: Opponent | None, cause: str) -> None:
        self._hurt = True

    def on_wall(self, normal: Vec) -> None:
        self._fighter.bounce()

    def on_death(self, killer: Opponent | None, cause: str) -> None:
        if cause != _BY_ORDER:
            self._learn(DEATH, None)
        self._gunnery.note_death(teaches=cause != _BY_ORDER)

    def on_spawn(self) -> None:
        self._enemy = self._step = self._reward = None
        self._hurt, self.behaviours.current = False, Behaviour.RUN_AROUND
        self._forager.forget()
