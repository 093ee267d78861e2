"""What a tournament knows of rounds that other processes play for it. `tourney.jobs.rounds_ahead` does that."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from tourney.arena.maps.model import Map
from tourney.supervisor.entrants.seats import Seat
from tourney.supervisor.settings import Settings


class PlayedElsewhere:
    """This base class plays nothing, so the tournament plays every round itself."""

    @contextmanager
    def open(
        self, settings: Settings, seats: Sequence[Seat], levels: Sequence[Map | str], folder: Path,
        on_note: Callable[[str], None],
    ) -> Iterator[None]:  # fmt: skip
        """Lasts for the whole tournament."""
        yield

    def file_of(self, number: int, learned: Mapping[str, Any], should_stop: Callable[[], bool]) -> Path | None:
        """Called before each round. Gives a tournament file with that round alone, played from `learned`, if any."""
        return None
