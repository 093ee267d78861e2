"""What judging clips takes with or without a design: one trial at a time, known to the browser only by a ticket."""

import hmac
from abc import ABC, abstractmethod
from typing import Any

import attrs
import trio
from starlette.exceptions import HTTPException

from tourney.record.study.facts import Participant, Trial, Vote
from tourney.web.study.clip_data import ClipData

Json = dict[str, Any]

_WATCHED_SHARE = 0.9  # of a trial's length must pass between its turn and its vote


class Judging(ABC):
    """A subclass says who gets in, which trials they get, and where votes are saved. A `key` names a visitor."""

    arrivals_at_once = 400  # from one address, which a whole class may share
    shares_colours = True  # whether all who judge a clip get the same drawing of it
    must_watch = True

    def __init__(self, clip_data: ClipData, secret: str) -> None:
        """`secret` must not change when the server restarts."""
        self.clip_data, self._secret = clip_data, secret
        self._turns: dict[Participant, float] = {}  # when each one's present trial came up

    @abstractmethod
    def setup(self) -> Json:
        """What the page needs before it knows who is visiting."""

    @abstractmethod
    def key(self, header: str) -> str:
        """Checks what a browser calls its visitor, and gives that in one spelling."""

    @abstractmethod
    def participant(self, key: str) -> Participant | None: ...

    @abstractmethod
    def state(self, key: str) -> Json:
        """What the page is to show. It never says who is who, nor repeats what anyone has answered."""

    @abstractmethod
    async def join(self, key: str, body: Json) -> None: ...

    @abstractmethod
    def stranger(self) -> HTTPException:
        """The refusal for a key that has not joined."""

    async def answer(self, key: str, body: Json) -> None:
        raise HTTPException(409, "There is no questionnaire.")

    @abstractmethod
    async def _save(self, who: Participant, position: int, vote: Vote) -> None:
        """Returns only if the vote is on the disk, and in `who.trials`."""

    def known(self, key: str) -> Participant:
        if who := self.participant(key):
            return who
        raise self.stranger()

    def ticket(self, who: Participant, position: int, trial: Trial | None = None) -> str:
        """Says nothing of the clips, and can be worked out again from the file after a restart."""
        clips = (trial or who.trials[position]).clips
        which = [
            who.name,
            position,
            *(f"{c.tournament} {c.attempt} {c.target} {c.start:.3f} {c.length:.3f}" for c in clips),
        ]
        return hmac.new(self._secret.encode(), repr(which).encode(), "sha256").hexdigest()[:24]

    def present(self, who: Participant, ticket: str) -> Trial | None:
        """The trial that they are to judge now, if that is its ticket."""
        position = who.position
        return (
            who.trials[position]
            if who.answered and position is not None and self.ticket(who, position) == ticket
            else None
        )

    async def vote(self, key: str, ticket: str, vote: Vote) -> None:
        """Returns only if the vote is on the disk. One that comes again, since its answer was lost, changes nothing."""
        who = self.known(key)
        if (position := who.position) is None or not (trial := self.present(who, ticket)):
            return self._confirm_repeat(who, ticket, vote)
        elapsed = trio.current_time() - self._turns[who]
        if self.must_watch and elapsed < _WATCHED_SHARE * trial.seconds:
            raise HTTPException(409, "Watch the clip to its end first.")
        await self._save(
            who, position, attrs.evolve(vote, watched_seconds=round(min(vote.watched_seconds, elapsed), 2))
        )
        self._turns[who] = trio.current_time()

    def _confirm_repeat(self, who: Participant, ticket: str, vote: Vote) -> None:
        kept = next((t.vote for n, t in reversed(who.trials.items()) if t.vote and self.ticket(who, n) == ticket), None)
        if not kept:
            raise HTTPException(409, "That clip was given to another viewer, or the clips have changed.")
        if (kept.says_human, kept.confidence, kept.reason) != (vote.says_human, vote.confidence, vote.reason):
            raise HTTPException(409, "You had already judged that clip, in another tab. The first vote stands.")
