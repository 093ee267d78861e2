"""What the supervisor sends to a Python bot's process: requests, with messages in them.

They are in `marshal`'s form, which is several times quicker than JSON and keeps tuples. It is not safe against bad
data, so the bot's answers are JSON.
"""

import marshal
from collections.abc import Iterator
from operator import attrgetter
from typing import IO, Any

import attrs
import numpy as np

from tourney.gamebots import messages as m
from tourney.gamebots.vocabulary import Message

_KINDS: list[Any] = [kind for kind in vars(m).values() if isinstance(kind, type) and hasattr(kind, "keyword")]
_REPEATED = m.Item, m.NavPoint  # the arena puts the same objects in batch after batch
# Answers to a bot's questions may hold numpy's numbers, which `marshal` would take for bytes.
_ANSWERS = m.TraceResult, m.FastTraceResult, m.RayResult, m.ReachResult, m.PathStep
_SIZE_BYTES = 4


def frame_request(request: tuple[Any, ...]) -> bytes:
    data = marshal.dumps(request)
    return len(data).to_bytes(_SIZE_BYTES) + data


def read_requests(stream: IO[bytes]) -> Iterator[tuple[Any, ...]]:
    """Until the stream ends."""
    while (size := int.from_bytes(stream.read(_SIZE_BYTES))) and len(data := stream.read(size)) == size:
        yield marshal.loads(data)


def _values_of(kind: Any) -> Any:
    names = list(attrs.fields_dict(kind))
    if kind in _ANSWERS or not names:
        return lambda message: [_plain(getattr(message, name)) for name in names]
    values = attrgetter(*names)
    return values if len(names) > 1 else lambda message: (values(message),)


def _plain(value: Any) -> Any:
    if type(value) is tuple:
        return tuple(map(_plain, value))
    return value.item() if isinstance(value, np.generic) else value


_SHAPES = {kind: (number, _values_of(kind), kind in _REPEATED) for number, kind in enumerate(_KINDS)}


class MessagePacker:
    """Turns messages into rows for one `MessageUnpacker`. A message that has been sent before is only a number."""

    def __init__(self) -> None:
        self._numbers: dict[int, int] = {}  # by the message's `id()`
        self._kept: dict[tuple[Any, ...], tuple[int, Message]] = {}  # the latest about each thing, with its number

    def pack(self, messages: list[Message]) -> list[Any]:
        rows: list[Any] = []
        numbers = self._numbers
        for message in messages:
            kind, values, is_repeated = _SHAPES[type(message)]
            if not is_repeated:
                rows.append((kind, values(message), None))
            else:
                rows.append(numbers.get(id(message)) or (kind, values(message), self._keep(message)))
        return rows

    def _keep(self, message: Any) -> int:
        thing = type(message), message.id, getattr(message, "item_spawned", None)
        number, earlier = self._kept.get(thing, (len(self._kept) + 1, None))
        self._numbers.pop(id(earlier), None)
        self._numbers[id(message)], self._kept[thing] = number, (number, message)
        return number


class MessageUnpacker:
    """The bot's end of a `MessagePacker`."""

    def __init__(self) -> None:
        self._kept: dict[int, Message] = {}

    def unpack(self, rows: list[Any]) -> list[Message]:
        messages, kept = [], self._kept
        for row in rows:
            if type(row) is int:
                messages.append(kept[row])
            else:
                kind, values, number = row
                messages.append(_KINDS[kind](*values))
                if number is not None:
                    kept[number] = messages[-1]
        return messages
