"""What the three kinds of connection have in common."""

from collections.abc import Callable
from typing import Any, ClassVar

from tourney.arena.engine.players import NEVER
from tourney.arena.game.map_messages import item_class
from tourney.arena.game.match import Match
from tourney.gamebots import commands as c
from tourney.gamebots import messages as m
from tourney.gamebots.handshake import Role, ServerHandshake
from tourney.gamebots.vocabulary import Command, Message
from tourney.gamedata.items import Category, ItemKind


class Connection:
    """One client of a GameBots port. Give it commands and send on what it puts in `outbox`, until it is `closed`."""

    role: ClassVar[Role]

    def __init__(self, match: Match, password: str | None) -> None:
        self._match, self._game = match, match.game
        self._handshake = ServerHandshake(self.role, password)
        self.outbox: list[Message] = [self._handshake.greeting]
        self.closed = False
        self._handlers: dict[type, Callable[[Any], None]] = {
            c.Ready: self._describe_game,
            c.Ping: lambda _: self.outbox.append(m.Pong()),
            c.Quit: lambda _: self.close(),
            c.GetNavPoints: lambda _: self.outbox.extend(match.describe().nav_block()),
            c.GetItems: lambda _: self.outbox.extend(match.describe().item_block()),
            c.GetItemClass: self._describe_class,
        }

    @property
    def admitted(self) -> bool:
        return self._handshake.admitted

    def receive(self, command: Command) -> None:
        if self.closed:
            return
        if self._handshake.admitted:
            if handler := self._handlers.get(type(command)):
                handler(command)
            return
        self.outbox += self._handshake.receive(command)
        if self._handshake.admitted:
            self._describe_game(c.Ready())
        elif self._handshake.refused:
            self.close()

    def take(self) -> list[Message]:
        taken = self.outbox.copy()
        self.outbox.clear()
        return taken

    def next_report(self, tick: int) -> int:
        """The first tick after this one at which `report` has something to say."""
        return NEVER

    def report(self, tick: int) -> None:
        """Adds the batch that is due at this tick, if any."""

    def close(self) -> None:
        self.closed = True
        self._match.listeners[:] = [outbox for outbox in self._match.listeners if outbox is not self.outbox]

    def _listen(self) -> None:
        if not any(outbox is self.outbox for outbox in self._match.listeners):
            self._match.listeners.append(self.outbox)

    def _describe_game(self, _: c.Ready) -> None:
        self.outbox += self._match.describe(self.role).handshake(self.role)

    def _describe_class(self, command: c.GetItemClass) -> None:
        if (kind := ItemKind.of_class(command.type)).category is not Category.OTHER:
            self.outbox.append(item_class(kind))


def next_multiple(tick: int, period: int) -> int:
    return tick - tick % period + period
