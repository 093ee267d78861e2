"""What is settled about a round before it is played."""

from attrs import frozen

from judging.votes import Rules
from tourney.arena.maps.file import map_text
from tourney.arena.maps.model import Map
from tourney.arena.options import GameOptions
from tourney.seeds import derive


@frozen
class RoundPlan:
    """The map, seed, length and rules of one round."""

    number: int
    level: Map | str  # on a UT2004 server a name, or empty for the map that it has loaded
    seed: int
    length: float  # game seconds
    rules: Rules
    password: str | None = None
    shuffle_weapons: int | None = None
    alias_seed: int | None = None  # None derives it from the seed
    damage: float | None = None  # None is that of the rules
    absent: frozenset[int] = frozenset()  # the seats of people who have left
    botprize_mod: bool = False  # whether the UT2004 server has it
    watched: bool = False  # whether the bots' intents are recorded

    @property
    def map_name(self) -> str:
        return self.level if isinstance(self.level, str) else self.level.name

    @property
    def map_text(self) -> str:
        return "" if isinstance(self.level, str) else map_text(self.level)

    @property
    def by_ballot(self) -> bool:
        """Whether votes are entered and not fired, as they must be on a stock UT2004 server."""
        return isinstance(self.level, str) and self.rules.judging and not self.botprize_mod

    def game_options(self) -> GameOptions:
        return GameOptions(
            seed=derive(self.seed, "arena"),
            judging=self.rules.judging,
            recording=True,
            damage_scale=self.damage or self.rules.damage,
            password=self.password,
            shuffle_weapons=self.shuffle_weapons,
        )
