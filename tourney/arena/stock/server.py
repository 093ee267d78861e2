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
_LONGEST_NAME, _PERSON_SKILL = 20, 3.0
_FIRST_SPECTATOR = 1000  # spectators have no character, so the game does not number them


@define(eq=False)
class StockPerson:
    """A synthetic stand-in for a person in the game's own client. It plays as a native does."""

    name: str
    spectator: bool = False
    id: str = ""
    connection: BotConnection | None = None


class StockArena(Arena):
    """An arena with the stock mod's limits and naming rules, in which synthetic people can play."""

    def __init__(
        self,
        level: Map,
        options: GameOptions,
        maps: Sequence[str] = (),
        max_players: int = MOST_PLAYERS,
        map_change_delay: float = 0.3,
    ) -> None:
        """`map_change_delay` is the seconds for which sockets stay open after a map change has closed the ports."""
        super().__init__(level, options, maps)
        self.max_players, self.map_change_delay = max_players, map_change_delay
        self.time_limit = options.time_limit  # as set; the match's own follows it only at a restart
        self.synthetic_people: list[StockPerson] = []
        self._spectators_seen = itertools.count(_FIRST_SPECTATOR)
        self._limit_reached = False

    def listens(self, role: Role) -> bool:
        used = sum(each.role is role and not each.closed and each not in self._natives for each in self._connections)
        shut = self._limit_reached or self.match.next_map is not None or role in self.match.locked
        return not shut and used < MOST_CONNECTIONS[role]

    def is_full(self) -> bool:
        """Whether a new bot socket is refused. It counts as a player before INIT, as do all others that are open."""
        undecided = sum(bot.player is None for bot in self.bots())
        return len(self.match.game.participants) + undecided + 1 >= self.max_players

    def step(self, until_tick: int) -> None:
        match, game, requested = self.match, self.match.game, self.match.next_map
        super().step(until_tick)
        if match.next_map and not requested:  # a match that ends by itself is followed by the next map
            match.next_map = self.maps[(self.maps.index(game.level.name) + 1) % len(self.maps)]
        # A tie goes to overtime with the ports already closed.
        if match.ended_tick is not None or 0 < match.time_limit <= (game.tick - game.state["match_tick"]) * TICK / 60:
            self._limit_reached = True

    def add_native(self, name: str, skill: float, location: Vec | None = None, rotation: Rot | None = None) -> None:
        super().add_native(self._allowed_name(name) or self._spare_name(), skill, location, rotation)

    def add_person(self, person: StockPerson) -> None:
        person.name = self._allowed_name(person.name) or self._spare_name()
        if person.spectator:
            person.id = self.match.game.id_of(f"ObservedPlayer{next(self._spectators_seen)}")
            self.match.broadcast(m.Joined(person.id, self._spectator_name(person)))
        else:
            person.connection = self._run_player(Kind.HUMAN, person.name, _PERSON_SKILL)
            person.id = person.connection.player.id if person.connection.player else ""
        self.synthetic_people.append(person)

    def rename(self, person: StockPerson, name: str) -> None:
        person.name = self._allowed_name(name) or person.name
        if person.connection and person.connection.player:
            person.connection.player.name = person.name

    def remove_person(self, person: StockPerson) -> None:
        self.synthetic_people.remove(person)
        if person.connection:
            person.connection.close()
        else:
            self.match.broadcast(m.Left(person.id, self._spectator_name(person)))

    def spectators(self) -> list[m.Player]:
        watching = [each for each in self.synthetic_people if each.spectator]
        return [m.Player(each.id, True, ZERO, ZERO, ZERO, self._spectator_name(each)) for each in watching]

    def _spectator_name(self, person: StockPerson) -> str:
        return person.name

    def _taken_names(self) -> list[str]:
        return [each.name for each in self.match.game.participants.values()] + [p.name for p in self.synthetic_people]

    def _allowed_name(self, name: str) -> str | None:
        """What the game makes of a name that is not a remote bot's. None if somebody has it."""
        name = name[:_LONGEST_NAME].replace(" ", "_")
        return None if name.lower() in map(str.lower, self._taken_names()) else name

    def _spare_name(self) -> str:
        return next(filter(None, (self._allowed_name(f"Player{number}") for number in itertools.count(1))))
