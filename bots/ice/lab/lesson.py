"""The paper's log acquisition system (section III-A): the bot plays itself, and a teacher picks only its tactic."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import cast

import attrs

from judging.neural_gas.library import KnownLog
from judging.neural_gas.nearest import THRESHOLD
from judging.votes import Kind, Rules
from tourney.agent import Opponent
from tourney.arena.maps.catalogue import load_map
from tourney.arena.maps.model import Map
from tourney.gamedata.physics import GAME_SECONDS_PER_SECOND
from tourney.record.known_players import identify, logs_of_round
from tourney.seeds import derive
from tourney.supervisor.entrants.seats import Seat
from tourney.supervisor.settings import Settings
from tourney.supervisor.venues.training_game import TrainingGame

from ..bot import Ice
from ..features import Features
from ..tactics import Tactic
from .tactic_log import LoggedRound, Row
from .teachers import Teacher


class TaughtIce(Ice):
    """The character in a lesson: an `ice` that asks the teacher for each tactic, and logs the answers."""

    def __init__(self) -> None:
        super().__init__()
        self.teacher = Teacher()
        self.rows: list[Row] = []
        self._thinks_facing: Counter[Opponent] = Counter()

    def pending_verdict(self, target: Opponent) -> bool | None:
        """It tags when `ice` would, to set the feature `tagged`. The tag is not counted, so any verdict will do."""
        self._thinks_facing[target] += 1
        return False if self._thinks_facing[target] > THRESHOLD and target not in self._tagged else None

    def choose_tactic(self, features: Features) -> Tactic:
        self.teacher.consider(self.world.time, features)
        self.rows.append((self.world.time, features, self.teacher.tactic))
        return self.teacher.tactic


@attrs.frozen
class LessonSnapshot:
    """The state of a lesson in progress, for a display."""

    round: int
    level: Map
    played: float  # seconds as a player feels them
    character: TaughtIce
    rows: int


def with_bot_class(seat: Seat, kind: type[Ice]) -> Seat:
    """A seat of `ice`, played by one of its subclasses."""
    assert seat.program
    return attrs.evolve(seat, program=attrs.evolve(seat.program, kind=kind))


class Lesson:
    """Some rounds in which a teacher picks the tactics of the character in the first seat.

    What was played stays in `rounds` and `play_logs`, however the lesson ends.
    """

    def __init__(self, settings: Settings, seats: Sequence[Seat], teacher: Teacher) -> None:
        self.rounds: list[LoggedRound] = []
        self.play_logs: list[KnownLog] = []
        self._settings, self._teacher = settings, teacher
        self._seats = [with_bot_class(seats[0], TaughtIce), *seats[1:]]
        self._levels = [load_map(name) for name in settings.maps]
        self._players = identify([seat.for_the_record() for seat in seats], settings.seed)
        self._temperaments: dict[str, object] = {}

    def play(self, goes_on: Callable[[LessonSnapshot], bool]) -> None:
        """Calls `goes_on` before every step, and stops if it returns False."""
        for number in range(1, self._settings.rounds + 1):
            if not self._play_round(number, goes_on):
                return

    def _play_round(self, number: int, goes_on: Callable[[LessonSnapshot], bool]) -> bool:
        level, seed = self._levels[(number - 1) % len(self._levels)], derive(self._settings.seed, "round", number)
        game = TrainingGame(level, self._seats, seed, Rules.BOTPRIZE2012, self._temperaments)
        character, start = cast(TaughtIce, game.bot(0)), game.time
        character.teacher = self._teacher
        self._teacher.begin_round()
        earlier = sum(len(each.tactics) for each in self.rounds)
        try:
            while (played := (game.time - start) / GAME_SECONDS_PER_SECOND) < self._settings.minutes * 60:
                if not goes_on(LessonSnapshot(number, level, played, character, earlier + len(character.rows))):
                    return False
                game.step()
        finally:
            if character.rows:
                self.rounds.append(LoggedRound.of(level.name, character.rows))
            self.play_logs += logs_of_round((("", sample) for sample in game.play_log(0)), self._players)
        for index, seat in enumerate(self._seats):
            if seat.kind is Kind.STAND_IN:
                self._temperaments[seat.name] = game.bot(index).save()
        return True
