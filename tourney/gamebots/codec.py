"""Bytes to messages and back, for either end of a connection."""

from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

from tourney.gamebots import commands, messages  # noqa: F401  (importing them fills the vocabulary)
from tourney.gamebots.vocabulary import Command, Line, Message, read_command, read_message

MAX_LINE = 16_384  # the longest real line, an ITC, is about 2 KB

T = TypeVar("T", bound=Line)


class ProtocolError(Exception):
    """The other end broke the protocol, or refused us. The connection is of no further use."""


class Decoder(Generic[T]):
    """Splits a stream of bytes into lines, and reads each as a message or a command."""

    def __init__(self, line_end: str, read: Callable[[str], T | None]) -> None:
        self._line_end, self._read = line_end, read
        self._unfinished = ""

    @property
    def between_lines(self) -> bool:
        return not self._unfinished

    def feed(self, data: bytes, unwanted: tuple[str, ...] = ()) -> list[T]:
        """The messages that `data` completes. Lines that mean nothing to us, or begin as `unwanted`, are skipped."""
        lines = (self._unfinished + data.decode("latin-1")).split(self._line_end)
        # Half of a line end may still be on a line, and must not count.
        if max(map(len, lines)) > MAX_LINE and any(
            len(line.removeprefix("\n").removesuffix("\r")) > MAX_LINE for line in lines
        ):
            raise ProtocolError(f"a line is longer than {MAX_LINE} bytes")
        self._unfinished = lines.pop()
        if unwanted:
            lines = [line for line in lines if not line.startswith(unwanted)]
        return [item for line in lines if (item := self._read(line.removeprefix("\n"))) is not None]


def message_decoder() -> Decoder[Message]:
    """For a client. Only CR LF ends a message: names and chat can hold a lone LF."""
    return Decoder("\r\n", read_message)


def command_decoder() -> Decoder[Command]:
    """For a server. CR ends a command, and an LF after it is skipped."""
    return Decoder("\r", read_command)


def encode(lines: Iterable[Line]) -> bytes:
    return "".join([f"{line.line()}\r\n" for line in lines]).encode("ascii")
