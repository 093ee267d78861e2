"""The mod's server: it adds and removes natives as people come and go, and keeps the vote log."""

import random
from collections.abc import Sequence
from datetime import datetime, timedelta
from pathlib import Path

import attrs

from judging.votes import Kind
from tourney.agent.bot import Bot
from tourney.arena.botprize_mod.match import ModMatch
from tourney.arena.botprize_mod.scripts import ModNative, SyntheticJudge
from tourney.arena.botprize_mod.vote_log import Guess, VoteLog
from tourney.arena.engine.players import TICKS_PER_SECOND
from tourney.arena.maps.model import Map
from tourney.arena.options import GameOptions
from tourney.arena.ports.bot import BotConnection
from tourney.arena.stock.server import MOST_PLAYERS, StockArena, StockPerson
from tourney.gamedata.physics import GAME_SECONDS_PER_SECOND
from tourney.seeds import derive

MOD_DAMAGE = 0.4
_PEOPLE_A_NATIVE = 3
_SKILLS, _SKILL_CHANCES = (1, 2, 3, 4, 5), (10, 20, 30, 20, 20)
_TICKS_A_FILE = 180 * TICKS_PER_SECOND


class ModArena(StockArena):
    """One match on a server with the BotPrize mod. `guesses` has every tag, with the verdict that the log omits."""

    match: ModMatch
    control_batch_ticks = round(0.3 * TICKS_PER_SECOND)

    def __init__(
        self,
        level: Map,
        options: GameOptions,
        user_logs: Path,
        maps: Sequence[str] = (),
        max_players: int = MOST_PLAYERS,
        began: datetime | None = None,
    ) -> None:
        """`user_logs` is the folder for the vote log. `began` is the server's local time, by default now."""
        self._began = began or datetime.now()
        super().__init__(level, attrs.evolve(options, judging=True, damage_scale=MOD_DAMAGE), maps, max_players)
        self.guesses: list[Guess] = []
        self._log: VoteLog | None = VoteLog(user_logs, level.name, self._began)  # None once the match has ended
        self._rotation_tick = _TICKS_A_FILE
        self._random = random.Random(derive(options.seed, "skills", level.name))
        self._spectator_aliases: dict[StockPerson, str] = {}

    @property
    def now(self) -> datetime:
        """The server's clock, which keeps pace with the game."""
        return self._began + timedelta(seconds=self.match.game.time / GAME_SECONDS_PER_SECOND)

    def step(self, until_tick: int) -> None:
        super().step(until_tick)
        match = self.match
        if self._log and match.ended_tick is not None:
            players = [each for each in match.game.participants.values() if each.kind is not Kind.NATIVE]
            self._log.end([(match.joined_as(player), player.row.score) for player in players])
            self._log = None
        elif self._log and match.game.tick >= self._rotation_tick:
            self._log.rotate(self.now)
            self._rotation_tick += _TICKS_A_FILE

    def add_person(self, person: StockPerson) -> None:
        if person.spectator:
            self._spectator_aliases[person] = self.match.new_alias(person.name)
        super().add_person(person)
        if not person.spectator and len(self._playing(Kind.HUMAN)) > _PEOPLE_A_NATIVE * len(self._playing(Kind.NATIVE)):
            self.add_native(f"Native{self._natives_added}", self._random.choices(_SKILLS, _SKILL_CHANCES)[0])

    def _drop_a_spare_native(self) -> None:
        natives = self._playing(Kind.NATIVE)
        if _PEOPLE_A_NATIVE * len(natives) > len(self._playing(Kind.HUMAN)):
            natives[-1].close()

    def _playing(self, kind: Kind) -> list[BotConnection]:
        return [each for each in self.bots() if each.player and each.player.kind is kind]

    def _note_guess(self, guess: Guess) -> None:
        if self._log:
            self._log.add(guess)
            self.guesses.append(guess)

    def _open_match(self, level: Map, options: GameOptions) -> ModMatch:
        return ModMatch(level, options, self._began, self._note_guess, self._drop_a_spare_native)

    def _script_for(self, kind: Kind) -> type[Bot]:
        return SyntheticJudge if kind is Kind.HUMAN else ModNative

    def _spectator_name(self, person: StockPerson) -> str:
        return self._spectator_aliases[person]

    def _taken_names(self) -> list[str]:
        return []  # nobody keeps the name that they joined with
