"""What passes between an evening with judges and whoever runs it."""

from typing import Protocol

import attrs

ORDERS = "start · pause · skip · remove NAME · free NAME · waive [NAME] · reveal · end"


@attrs.frozen
class Attendance:
    """All that the organiser is shown unasked. Nothing in it says who is behind an alias, or how anyone voted."""

    headline: str
    advice: str  # what the organiser can do about it
    people: tuple[tuple[str, str], ...]  # names, and what each is doing
    seats: int
    links: dict[str, str]  # by title
    on_loopback: bool
    in_lobby: bool
    clock: str = ""


class Organiser(Protocol):
    at_a_terminal: bool  # otherwise nobody may be there to end the evening

    def show(self, attendance: Attendance) -> None: ...

    def orders(self) -> list[str]:
        """The lines typed since the last call."""
        ...

    def answer(self, text: str) -> None: ...
