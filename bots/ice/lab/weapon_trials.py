"""Evolves the weapon network from trials in which the character fires weapons at random."""

import math
from collections.abc import Callable
from typing import cast

import attrs
import numpy as np
from numpy.typing import NDArray

from judging.neural_gas.gas import Floats
from judging.votes import Kind
from tourney.agent import Opponent, Weapon
from tourney.arena.maps.catalogue import ROTATION, load_map
from tourney.errors import InputError
from tourney.gamebots.messages import Damaged
from tourney.gamebots.vocabulary import Message
from tourney.gamedata.items import ITEM_KINDS, WEAPON_KINDS, Category
from tourney.seeds import derive
from tourney.supervisor.entrants.bot_classes import BotClass
from tourney.supervisor.entrants.seats import Seat
from tourney.supervisor.venues.training_game import TrainingGame

from ..bot import Ice
from ..features import Features
from ..network import NeatNetwork, Neuron
from ..tactics import TAUGHT, Tactic
from ..weapons import SITUATION_SIZE, WEAPONS, situation
from .evolution import Fitness, evolve

_TESTERS = 6
_BURST, _IN_FLIGHT, _TACTIC_KEPT_FOR = 1.5, 0.5, 2.0
_FULL_DAMAGE = 150.0  # in one burst; the network's outputs are shares of it
_AMMO = {kind.weapon: kind for kind in ITEM_KINDS.values() if kind.category is Category.AMMO}


@attrs.define
class _Burst:
    weapon: Weapon
    situation: tuple[float, ...]
    began: float
    damage: float = 0.0


class WeaponTester(Ice):
    """An `ice` that fires random weapons in bursts, and records each burst's damage less the damage to itself."""

    def __init__(self) -> None:
        super().__init__()
        self.bursts: list[_Burst] = []
        self.weapon = self.random.choice(WEAPONS)
        self._burst: _Burst | None = None
        self._tactic, self._tactic_until = Tactic.APPROACH, 0.0

    def choose_tactic(self, features: Features) -> Tactic:
        if self.world.time >= self._tactic_until:
            self._tactic, self._tactic_until = self.random.choice(TAUGHT), self.world.time + _TACTIC_KEPT_FOR
        return self._tactic

    def think(self) -> None:
        if self._burst and self.world.time - self._burst.began >= _BURST:
            self._burst, self.weapon = None, self.random.choice(WEAPONS)
        super().think()

    def fight(self, target: Opponent, fires: bool) -> None:
        self.switch_to(self.weapon)
        if self._burst is None and self.inventory.current is self.weapon and self.weapon in self.inventory.loaded():
            self._burst = _Burst(self.weapon, situation(self, target), self.world.time)
            self.bursts.append(self._burst)
        if self._burst:
            self.shoot(target)
        else:
            self.hold_fire()

    def on_hit(self, victim: Opponent, amount: int, cause: str) -> None:
        self._credit(amount, cause)

    def on_message(self, message: Message) -> None:
        if isinstance(message, Damaged) and message.instigator == self.me.id:
            self._credit(-message.damage, message.damage_type)

    def _credit(self, damage: int, cause: str) -> None:
        for burst in reversed(self.bursts[-2:]):
            is_its_weapon = cause.endswith(burst.weapon.facts.modes[0].damage_type)
            if is_its_weapon and self.world.time - burst.began <= _BURST + _IN_FLIGHT:
                burst.damage += damage
                return


@attrs.frozen(eq=False)
class WeaponTrials:
    """The training data of the weapon network: each burst's situation, weapon and damage."""

    situations: Floats
    weapons: NDArray[np.intp]  # indexes into WEAPONS
    damage: Floats  # as a share of the full damage


@attrs.frozen
class WeaponReport:
    """Root mean square errors on the held-out map, in points of damage."""

    bursts: int
    held_out: int
    error: float
    error_of_means: float  # of expecting each weapon's mean damage, whatever the situation


def play_trials(maps: tuple[str, ...], seed: int, seconds: float, on_map: Callable[[], None]) -> WeaponTrials:
    program = BotClass("tester", "", WeaponTester, ours=True)
    seats = [Seat(f"tester-{number}", Kind.BOT, program, WeaponTester.Options()) for number in range(_TESTERS)]
    bursts: list[_Burst] = []
    for name in maps:
        game = TrainingGame(load_map(name), seats, derive(seed, "trials", name))
        testers, next_supply = [cast(WeaponTester, game.bot(seat)) for seat in range(_TESTERS)], 0.0
        while game.time < seconds:
            game.step()
            if game.time >= next_supply:
                next_supply = game.time + WeaponTester.cycle
                for tester, player in zip(testers, game.players, strict=True):
                    if tester.weapon not in tester.inventory:
                        game.arena.match.give(player, WEAPON_KINDS[tester.weapon])
                    elif tester.inventory.ammo(tester.weapon) < tester.weapon.facts.initial_ammo / 2:
                        game.arena.match.give(player, _AMMO[tester.weapon])
        bursts += [burst for tester in testers for burst in tester.bursts]
        on_map()
    return WeaponTrials(
        np.array([burst.situation for burst in bursts]).reshape(-1, SITUATION_SIZE),
        np.array([WEAPONS.index(burst.weapon) for burst in bursts], dtype=np.intp),
        np.array([burst.damage for burst in bursts]) / _FULL_DAMAGE,
    )


def train_weapons(
    seed: int,
    seconds: float,
    generations: int,
    population: int,
    on_map: Callable[[], None],
    on_generation: Callable[[], None],
) -> tuple[NeatNetwork, WeaponReport]:
    """`seconds` are of game time on each map. The last map is held out."""
    trials = play_trials(ROTATION[:-1], seed, seconds, on_map)
    held_out = play_trials(ROTATION[-1:], seed, seconds, on_map)
    # Evolved together, a gain for one weapon is lost among the mutations of the other seven.
    branches, means = [], []
    for index, weapon in enumerate(WEAPONS):
        fired = trials.weapons == index
        if not fired.any():
            raise InputError(f"the weapon trials were too short to fire the {weapon.facts.name}: make them longer")
        cases, fitness = trials.situations[fired], _closeness_to(trials.damage[fired])
        branches.append(evolve(cases, fitness, derive(seed, weapon.name), generations, population, on_generation))
        means.append(trials.damage[fired].mean())
    network = _side_by_side(branches)
    expected = network.activate_all(held_out.situations.T)[held_out.weapons, np.arange(len(held_out.weapons))]
    error, error_of_means = (
        math.sqrt(((guess - held_out.damage) ** 2).mean()) * _FULL_DAMAGE
        for guess in (expected, np.array(means)[held_out.weapons])
    )
    return network, WeaponReport(len(trials.damage), len(held_out.damage), error, error_of_means)


def _closeness_to(damage: Floats) -> Fitness:
    return lambda outputs: -float(((outputs[0] - damage) ** 2).mean())


def _side_by_side(branches: list[NeatNetwork]) -> NeatNetwork:
    neurons, outputs = list[Neuron](), list[int]()
    for branch in branches:
        places = [*range(SITUATION_SIZE), *(SITUATION_SIZE + len(neurons) + i for i in range(len(branch.neurons)))]
        neurons += [attrs.evolve(each, sources=tuple(places[s] for s in each.sources)) for each in branch.neurons]
        outputs += [places[output] for output in branch.outputs]
    return NeatNetwork(SITUATION_SIZE, tuple(neurons), tuple(outputs))
