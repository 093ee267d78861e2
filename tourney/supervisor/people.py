"""What the supervisor and an evening with human judges (`tourney.web.evening`) know of each other."""

from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Protocol

import attrs

from judging.standings import Results
from tourney.record.facts import Away, PlayerRecord
from tourney.supervisor.rounds.phase import Phase
from tourney.supervisor.rounds.plan import RoundPlan
from tourney.supervisor.rounds.recorder import Recorder
from tourney.supervisor.settings import Settings


@attrs.frozen
class Person:
    """Somebody who has agreed to play and to be recorded."""

    name: str
    consent: str  # the text that they agreed to
    agreed: str  # when


class RoundControls(Protocol):
    """All that an evening may read of a round, or do to it."""

    @property
    def plan(self) -> RoundPlan: ...

    @property
    def phase(self) -> Phase: ...

    @property
    def played(self) -> float:
        """Game seconds since the start."""

    @property
    def aliases(self) -> Mapping[str, str]:
        """By name, for everyone in this round."""

    @property
    def opaque_ids(self) -> Mapping[str, str]:
        """By alias."""

    @property
    def browser_port(self) -> int:
        """Where our arena takes people's input. It is 0 until the arena is up."""

    @property
    def notices(self) -> Mapping[str, str]:
        """By name, what a person has still to do in order to get into the game."""

    def has_reached(self, phase: Phase) -> bool: ...

    async def reached(self, phase: Phase) -> None: ...

    def hold(self) -> None:
        """Makes the round stop at READY. Call it on entering `PeopleHooks.attend`."""

    def release(self) -> None:
        """Lets a round that is READY start."""

    def hurry(self) -> None:
        """Stops waiting for players who are slow to join."""

    def pause(self, paused: bool) -> None: ...

    def end_early(self) -> None:
        """A round that is PLAYING counts as finished, with what was played of it. Any other carries on."""

    def dismiss(self, name: str) -> None:
        """Takes a person out of the game, and records no fault."""

    def cast_ballot(self, judge: str, alias: str, says_human: bool) -> None:
        """Records a tag that was entered, not fired. It is ignored outside play, and on the judge's own alias."""

    def note_absence(self, name: str, why: Away | None, since: float | None = None) -> None:
        """Says why a person is not at the controls, or with None that they are. Call it often during play."""


class PeopleHooks:
    """What a tournament calls at each step that involves people. This base class is for a tournament without any."""

    def on_settings(self, settings: Settings) -> None:
        """Called before `open`, with the settings as the venue plays them."""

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
    async def attend(self, round_: RoundControls) -> AsyncIterator[None]:
        """Lasts for the round, from before anybody joins."""
        yield

    async def finish(self, results: Results) -> None:
        """Called after the last round."""
