"""The people at a tournament, as the supervisor sees them. This base class is the tournament without any."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path

import attrs

from judging.standings import Results
from tourney.record.facts import PlayerRecord
from tourney.supervisor.rounds.recorder import Recorder
from tourney.supervisor.rounds.round import Round, RoundPlan


@attrs.frozen
class Person:
    name: str
    consent: str  # the line that they agreed to
    agreed: str  # when


class PeopleHooks:
    @asynccontextmanager
    async def open(self, players: Sequence[PlayerRecord], resumed: Path | None) -> AsyncIterator[None]:
        """Lasts for the whole tournament. `players` have seats already, which after a resume includes people."""
        yield

    async def gather(self, recorder: Recorder, next_round: int) -> None:
        """Returns when play may begin."""

    async def before_round(self, plan: RoundPlan) -> bool:
        """False skips the round."""
        return True

    def people(self) -> list[Person]:
        """Who plays the next round."""
        return []

    @asynccontextmanager
    async def attend(self, round_: Round) -> AsyncIterator[None]:
        yield

    async def finish(self, results: Results) -> None:
        """The last round has been played."""
