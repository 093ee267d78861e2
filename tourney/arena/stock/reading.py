"""Reads commands as the stock mod does, with the traps that our own reader spares a client."""

import re

from attrs import define

from tourney.gamebots import commands as c
from tourney.gamebots.handshake import Role
from tourney.gamebots.values import ZERO
from tourney.gamebots.vocabulary import Command, command_of

# Every opening brace starts an argument, even inside a value.
_ARGUMENT = re.compile(r"\{(?=([^ }]{0,64})(?: ([^}]{0,1024}))?\})")


@define
class Speech(Command):
    """The mod's SPEECH command, whose text is echoed to its sender as a raw line."""

    text: str


class StockReader:
    """Parses one connection's commands. It keeps state, since a malformed line can affect the next."""

    def __init__(self, role: Role) -> None:
        self._role = role
        self._hidden: list[tuple[str, str]] = []

    def read(self, line: str) -> Command | None:
        word = line.partition(" ")[0].upper()
        arguments = self._arguments(line)
        if word == "SPEECH":
            return Speech(next((value for name, value in arguments if name.lower() == "text"), ""))
        if word == ("CHATTR" if self._role is Role.CONTROL else "CHATRR"):
            return None
        command = command_of(word, arguments)
        if isinstance(command, c.TurnTo) and not command.target and not any(command.rotation or ()):
            command.rotation, command.location = None, command.location or ZERO
        if isinstance(command, c.Configure) and self._role is Role.CONTROL:
            command.invulnerable = None  # the shipped ini allows control no cheats
        return command

    def _arguments(self, line: str) -> list[tuple[str, str]]:
        """A name with no space after it hides the rest, which the next command then finds."""
        found = [(match[1], match[2]) for match in _ARGUMENT.finditer(line)]
        cut = next((index for index, (_, value) in enumerate(found) if value is None), len(found))
        leaked, self._hidden = self._hidden, [pair for pair in found[cut:] if pair[1] is not None]
        return found[:cut] + leaked
