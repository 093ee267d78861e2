"""TD-FALCON: epsilon-greedy choice and bounded Q-learning over a network (Wang and Tan 2014, IV-D)."""

import random
from collections.abc import Sequence

import attrs

from .network import Network
from .parameters import Teaching


class TdFalcon:
    """A reinforcement learner that keeps its action values in a FALCON network."""

    def __init__(self, network: Network, rng: random.Random) -> None:
        self.network, self.epsilon = network, network.parameters.epsilon
        self.decisions = self.from_rules = 0
        self._rng = rng

    def choose(self, state: Sequence[float], among: Sequence[int] | None = None) -> int:
        """The rules' best action; a random one with probability epsilon, or when no rule fits."""
        action = None if self._rng.random() < self.epsilon else self.network.best_action(state, among)
        self.decisions += 1
        if action is None:
            return self._rng.choice(range(self.network.actions) if among is None else among)
        self.from_rules += 1
        return action

    def learn(
        self, state: Sequence[float], action: int, reward: float | None, next_state: Sequence[float] | None
    ) -> float:
        """`reward` is None for a step without one, and `next_state` is None at the end. Returns the value taught."""
        p = self.network.parameters
        if reward is not None and p.teaching is Teaching.DIRECT:
            value = reward
        else:
            values = [0.0] if next_state is None else self.network.values(next_state)
            before = values[action] if next_state == state else self.network.value(state, action)
            error = (p.idle_reward if reward is None else reward) + p.discount * max(values) - before
            value = min(1.0, max(0.0, before + p.td_rate * error * (1 - before)))
        self.network.learn(state, action, value)
        return value

    def end_trial(self) -> None:
        """Lowers epsilon by the parameter `decay`."""
        self.epsilon = attrs.evolve(self.network.parameters, epsilon=self.epsilon).after_trial().epsilon
