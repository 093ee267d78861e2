"""The mod on the wire: the commands that it blocks or changes, the ids that it rewrites, and the lines that it lacks.

The arena keeps each player's true id. Lines are disguised as they are written, and three commands are translated back.
"""

import re
from collections.abc import Iterator

from tourney.arena.game.state import Game
from tourney.arena.stock.host import StockHost
from tourney.arena.stock.link import StockLink
from tourney.arena.stock.reading import StockReader
from tourney.arena.stock.writing import StockWriter
from tourney.gamebots import commands as c
from tourney.gamebots import messages as m
from tourney.gamebots.handshake import Role
from tourney.gamebots.vocabulary import Command, Message

# Blocked by the mod, or newer than the package that it was made from.
_IGNORED = {
    Role.BOT: {"ADDINV", "CHATTR", "DIALOG", "MESSAGE", "PAUSE", "REC", "SETSKIN", "SPEECH", "TEST", "SENDCTRLMSG"},
    Role.CONTROL: {
        "ADDBOT", "ADDINV", "CHANGEMAP", "CHATRR", "CLEAR", "CONFGAME", "CONSOLE", "KICK", "PAUSE", "REC", "STOPREC",
        "SETGAMESPEED", "SETLOCK", "SETPASS", "SPAWNACTOR", "SENDCTRLMSG", "KILL", "MESSAGE",
    },
}  # fmt: skip
_TELLING_CLASS = re.compile(r"(?<=\.)(?:ObservedRemoteBot|ObservedPlayer)(?=\d+(?:_CONFCH)?(?:\}|$))")


def disguised(text: str) -> str:
    """An id, or a line, with the class of a native in place of a remote bot's or a person's."""
    return _TELLING_CLASS.sub("GBxBot", text)


class ModReader(StockReader):
    """Parses one connection's commands, and drops or trims those that the mod does."""

    def __init__(self, role: Role, game: Game) -> None:
        super().__init__(role)
        self._game = game

    def read(self, line: str) -> Command | None:
        command = super().read(line)
        if line.partition(" ")[0].upper() in _IGNORED.get(self._role, ()):
            return None
        match command:
            case c.Configure() if self._role is not Role.OBSERVER:
                return c.Configure(command.id, auto_trace=command.auto_trace)
            case c.ChangeWeapon() if command.id.lower() == "best":
                return None
            case c.Move():
                command.focus_target = self._true_id(command.focus_target) or command.focus_target
            case c.TurnTo():
                command.target = self._true_id(command.target) or command.target
            case c.Shoot():
                command.target = self._true_id(command.target)  # so never a projectile
        return command

    def _true_id(self, given: str | None) -> str | None:
        return next((true for true in self._game.by_id if given in (true, disguised(true))), None)


class ModWriter(StockWriter):
    """Writes one connection's messages, with every player in a native's class and every pawn in a remote bot's."""

    def lines(self, messages: list[Message]) -> Iterator[str]:
        return map(disguised, super().lines([each for each in messages if not isinstance(each, m.Update)]))

    def _attributes(self, message: Message) -> dict[str, str]:
        attributes = super()._attributes(message)
        match message:
            case m.Player():
                del attributes["Spectator"]
            case m.Noise():
                attributes["Type"] = "GameBots2004.GBxPawn"
            case m.Killed():
                attributes["KilledPawn"] = self._game.id_of("GBxPawn")
        return attributes


class ModLink(StockLink):
    """A socket that reads and writes as the mod does."""

    def _reader_and_writer(self, role: Role) -> tuple[ModReader, ModWriter]:
        return ModReader(role, self._arena.match.game), ModWriter(self._arena, role)


class ModHost(StockHost):
    """Serves a `ModArena` in real time, from one map to the next."""

    _link_class = ModLink
