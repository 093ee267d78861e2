"""What makes one stand-in differ from the next. Times are game seconds; traits without a unit run from 0 to 1."""

import random

from attrs import frozen

from tourney.agent import Weapon

from ..imitation.model import draw_style

_FAVOURITES = (Weapon.FLAK_CANNON, Weapon.ROCKET_LAUNCHER, Weapon.SHOCK_RIFLE, Weapon.MINIGUN, Weapon.LIGHTNING_GUN)


@frozen(kw_only=True)
class Temperament:
    """One stand-in's traits. They are drawn once, and saved in the tournament file under these names."""

    reaction: float  # the median delay
    view_degrees: float
    aim_skill: float  # on the scale of a bot's
    aim_style: list[float]
    favourite_weapon: int

    hops_a_minute: float
    pauses_a_minute: float
    strafing: float  # how readily it sidesteps where another would turn
    agility: float  # dodges and double jumps

    aggression: float
    spite: float
    curiosity: float  # how readily it stops to watch

    patience: float  # how long it wants to have seen someone before a verdict
    trust: float  # its lean toward "human", on the scale of an opinion
    whim: float  # the spread of its first impressions, on the same scale
    beliefs: dict[str, float]  # how much it makes of each cue; 1 is as most judges do

    @staticmethod
    def draw(rng: random.Random, cues: list[str]) -> "Temperament":
        # Practice shows in several traits at once.
        practice = rng.random()

        def practised(novice: float, expert: float) -> float:
            return novice + (expert - novice) * (0.6 * practice + 0.4 * rng.random())

        return Temperament(
            reaction=practised(0.48, 0.26),
            view_degrees=rng.uniform(90, 110),
            aim_skill=practised(3, 6),
            aim_style=draw_style(rng),
            favourite_weapon=int(rng.choice(_FAVOURITES)),
            hops_a_minute=rng.uniform(5, 20),
            pauses_a_minute=rng.uniform(2.5, 6),
            strafing=rng.random(),
            agility=practised(0, 1),
            aggression=rng.random(),
            spite=rng.random(),
            curiosity=rng.random(),
            patience=rng.uniform(2.5, 8),
            trust=rng.gauss(0, 0.3),
            whim=rng.uniform(0.7, 1.3),
            beliefs={cue: rng.gauss(1, 0.7) for cue in cues},
        )
