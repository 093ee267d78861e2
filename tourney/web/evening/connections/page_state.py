"""What a page says of itself when it answers a pulse, and how long the answer took."""

import statistics
from collections import deque
from typing import Any

import trio

_PULSES_KEPT = 240  # two minutes
_DELAYS_KEPT = 5


class PageState:
    """A page's frame rate, delay and focus. A client that reports nothing is taken to be at the controls."""

    def __init__(self) -> None:
        self.hidden = False
        self.fps: float | None = None  # only while it draws a game
        self.answers = 0
        self._clicked_into: object = None
        self._sent: dict[int, float] = {}
        self._delays: deque[float] = deque(maxlen=_DELAYS_KEPT)

    @property
    def delay(self) -> float | None:
        """Seconds there and back, with the wait behind all that the page had still to read."""
        return statistics.median(self._delays) if self._delays else None

    def has_clicked_into(self, room: int) -> bool:
        return self._clicked_into in (None, room)

    def note_pulse(self, beat: int) -> None:
        self._sent.setdefault(beat, trio.current_time())
        if len(self._sent) > _PULSES_KEPT:
            del self._sent[next(iter(self._sent))]

    def on_answer(self, answer: dict[str, Any]) -> None:
        self.answers += 1
        self.hidden, self._clicked_into = answer.get("hidden") is True, answer.get("clickedInto")
        self.fps = frame_rate(answer.get("fps"))
        if isinstance(beat := answer.get("beat"), int) and beat in self._sent:
            self._delays.append(trio.current_time() - self._sent[beat])


def frame_rate(value: object) -> float | None:
    """None for anything that is not one."""
    return float(value) if isinstance(value, int | float) and 0 <= value < 10_000 else None
