"""The stock server's game: its countdown, its limit on players, its rules for names, and people who come and go."""

import itertools
from collections.abc import Sequence

from attrs import define

from judging.votes import Kind
from tourney.arena.engine.players import TICK
from tourney.arena.maps.model import Map
from tourney.arena.options import GameOptions
from tourney.arena.ports.bot import BotConnection
from tourney.arena.server import MOST_CONNECTIONS, Arena
from tourney.gamebots import messages as m
from tourney.gamebots.handshake import Role
from tourney.gamebots.values import ZERO, Rot, Vec

FRAG_LIMIT, TIME_LIMIT, MOST_PLAYERS = 25, 120, 32
_LONGEST_NAME, _VISITORS_SKILL = 20, 3.0
_FIRST_SPECTATOR = 1000  # spectators have no body, so the game does not number them


@define(eq=False)
class StockPerson:
    """A synthetic stand-in for a person in the game's own client. It plays as a native does."""

    name: str
    spectator: bool = False
    id: str = ""
    connection: BotConnection | None = None


class StockArena(Arena):
    def __init__(
        self, level: Map, options: GameOptions, maps: Sequence[str] = (), max_players: int = MOST_PLAYERS
    ) -> None:
        super().__init__(level, options, maps)
        self.max_players = max_players
        self.time_limit = options.time_limit  # as set; the match's own follows it only at a restart
        self.visitors: list[StockPerson] = []
        self._spectators_seen = itertools.count(_FIRST_SPECTATOR)
        self._limit_reached = False

    def listens(self, role: Role) -> bool:
        used = sum(each.role is role and not each.closed and each not in self._natives for each in self._connections)
        shut = self._limit_reached or self.match.next_map is not None or role in self.match.locked
        return not shut and used < MOST_CONNECTIONS[role]

    def is_full(self) -> bool:
        """For a new bot socket, which counts as a player before INIT, as do the others that have not sent it."""
        undecided = sum(bot.player is None for bot in self.bots())
        return len(self.match.game.participants) + undecided + 1 >= self.max_players

    def step(self, until_tick: int) -> None:
        match, game, ordered = self.match, self.match.game, self.match.next_map
        super().step(until_tick)
        if match.next_map and not ordered:  # a match that ends by itself is followed by the next map
            match.next_map = self.maps[(self.maps.index(game.level.name) + 1) % len(self.maps)]
        # A tie goes to overtime with the ports already closed.
        if match.ended_tick is not None or 0 < match.time_limit <= (game.tick - game.state["match_tick"]) * TICK / 60:
            self._limit_reached = True

    def add_native(self, name: str, skill: float, location: Vec | None = None, rotation: Rot | None = None) -> None:
        super().add_native(self._granted(name) or self._spare_name(), skill, location, rotation)

    def admit(self, visitor: StockPerson) -> None:
        visitor.name = self._granted(visitor.name) or self._spare_name()
        if visitor.spectator:
            visitor.id = self.match.game.id_of(f"ObservedPlayer{next(self._spectators_seen)}")
            self.match.broadcast(m.Joined(visitor.id, visitor.name))
        else:
            visitor.connection = self._run_player(Kind.HUMAN, visitor.name, _VISITORS_SKILL)
            visitor.id = visitor.connection.player.id if visitor.connection.player else ""
        self.visitors.append(visitor)

    def rename(self, visitor: StockPerson, name: str) -> None:
        visitor.name = self._granted(name) or visitor.name
        if visitor.connection and visitor.connection.player:
            visitor.connection.player.name = visitor.name

    def dismiss(self, visitor: StockPerson) -> None:
        self.visitors.remove(visitor)
        if visitor.connection:
            visitor.connection.close()
        else:
            self.match.broadcast(m.Left(visitor.id, visitor.name))

    def spectators(self) -> list[m.Player]:
        return [m.Player(each.id, True, ZERO, ZERO, ZERO, each.name) for each in self.visitors if each.spectator]

    def _granted(self, name: str) -> str | None:
        """What the game makes of a name that is not a remote bot's. None if somebody has it."""
        name = name[:_LONGEST_NAME].replace(" ", "_")
        taken = [player.name for player in self.match.game.participants.values()]
        return None if name.lower() in map(str.lower, taken + [each.name for each in self.visitors]) else name

    def _spare_name(self) -> str:
        return next(filter(None, (self._granted(f"Player{number}") for number in itertools.count(1))))
