"""What an evening shows its organiser, and how it gets their commands.

It lies here because the terminal and the web layer both need it, and neither may import the other.
"""

from typing import Protocol

import attrs

ORGANISER_COMMANDS = "start, pause, skip, remove NAME, free NAME, waive [NAME], fps N, reveal, end"
_LONG_DELAY = 0.25


@attrs.frozen
class Attendee:
    """One judge, as the organiser sees them. The figures change all the time, so they are left out of comparisons."""

    name: str
    doing: str
    waited_for: bool = False
    fps: float | None = attrs.field(default=None, eq=False)
    delay: float | None = attrs.field(default=None, eq=False)  # seconds there and back
    slow: bool = attrs.field(default=False, eq=False)  # fewer frames than a seat needs

    @property
    def late(self) -> bool:
        return self.delay is not None and self.delay > _LONG_DELAY


@attrs.frozen
class Attendance:
    """All that the organiser is shown unasked. Nothing in it says who is behind an alias, or how anyone voted."""

    headline: str
    advice: str  # what the organiser can do about it
    people: tuple[Attendee, ...]
    seats: int
    links: dict[str, str]  # by title
    on_loopback: bool
    in_lobby: bool
    clock: str = ""
    in_play: bool = False
    turned_away: tuple[tuple[str, str], ...] = ()  # names, and what their browsers lack


class Organiser(Protocol):
    """The terminal, as an evening uses it."""

    at_a_terminal: bool  # otherwise nobody may be there to end the evening

    def show(self, attendance: Attendance) -> None: ...

    def typed_commands(self) -> list[str]:
        """The lines typed since the last call."""
        ...

    def answer(self, text: str) -> None: ...
