"""The viewers who judge clips: who they are, which clip each has been given, and their votes."""

import hmac
import secrets
from collections.abc import Callable, Sequence

import attrs
import trio
from starlette.exceptions import HTTPException

from judging.votes import Kind
from tourney.gamedata.physics import GAME_SECONDS_PER_SECOND
from tourney.record.clips import Clip
from tourney.record.facts import ClipVote, PlayerRecord
from tourney.web.names import NAME_RULE, name_key, tidy_name
from tourney.web.replay.clip_choice import ClipChooser
from tourney.web.replay.stream import ReplayStream, blind_stream

MOST_VIEWERS = 1000
_WATCHED_SHARE = 0.9  # of a clip's length must pass between assigning it and its vote
_ABANDONED_AFTER = 300.0  # seconds past its end, a clip with no vote stops counting as being watched


@attrs.frozen
class Assignment:
    """A clip that a viewer has been given and has not yet judged. The browser knows it only by its `ticket`."""

    ticket: str
    clip: Clip
    stream: ReplayStream
    at: float

    @property
    def seconds(self) -> float:
        return self.clip.length / GAME_SECONDS_PER_SECOND


@attrs.define
class Viewer:
    """A person who judges clips, with the votes that the file has under their name."""

    name: str
    seen: list[Clip] = attrs.Factory(list)
    votes: dict[str, ClipVote] = attrs.Factory(dict)  # by ticket
    key: str | None = None  # of their browser; None for a name from the file that nobody has joined under yet
    assignment: Assignment | None = None


class Viewers:
    """Admits viewers, gives each one clip at a time, and checks and saves their votes."""

    def __init__(
        self, players: Sequence[PlayerRecord], clips: Sequence[Clip], judged: Sequence[tuple[int, ClipVote]],
        keep: Callable[[int, ClipVote], None], secret: str,
    ) -> None:  # fmt: skip
        """`judged` are the votes so far, each with its attempt. `secret` must not change when the server restarts."""
        self._seats = {player.name: seat for seat, player in enumerate(players)}
        self._people = {name_key(player.name): player.name for player in players if player.kind is Kind.HUMAN}
        self._chooser, self._keep, self._secret = ClipChooser(clips, secrets.SystemRandom()), keep, secret
        self._clips = clips
        self._by_name: dict[str, Viewer] = {}
        self._by_key: dict[str, Viewer] = {}
        for attempt, vote in judged:
            viewer = self._by_name.setdefault(name_key(vote.viewer), Viewer(vote.viewer))
            self._count(viewer, Clip(attempt, vote.target, vote.start, vote.length, secret), vote)

    def viewer(self, key: str) -> Viewer | None:
        return self._by_key.get(key)

    def admit(self, key: str, typed: str, ticket: str = "") -> Viewer:
        """A player's name is admitted like any other: refusing it would tell who played.

        With the `ticket` of a clip that they had when the server was stopped, they carry on with that clip.
        """
        if not (name := tidy_name(typed)):
            raise HTTPException(400, NAME_RULE)
        if len(self._by_key) >= MOST_VIEWERS:
            raise HTTPException(409, f"No more than {MOST_VIEWERS:,} viewers can join.")
        viewer = self._by_name.setdefault(name_key(name), Viewer(name))
        if viewer.key is not None:
            raise HTTPException(409, "Another viewer has that name. Add something to tell you apart.")
        viewer.key, self._by_key[key] = key, viewer
        unseen = (clip for clip in self._clips if not any(map(clip.overlaps, viewer.seen))) if ticket else ()
        if clip := next((clip for clip in unseen if self._ticket(viewer, clip) == ticket), None):
            self._assign(viewer, clip, at=trio.current_time() - clip.length)  # it may have been watched already
        else:
            self._assign_next(viewer)
        return viewer

    def vote(self, viewer: Viewer, ticket: str, says_human: bool, confidence: int, reason: str) -> None:
        """Returns only if the vote is on the disk. One that comes again, since its answer was lost, changes nothing."""
        if kept := viewer.votes.get(ticket):
            if (kept.says_human, kept.confidence, kept.reason) != (says_human, confidence, reason):
                raise HTTPException(409, "You had already judged that clip, in another tab. The first vote stands.")
            return
        assignment = viewer.assignment
        if assignment is None or assignment.ticket != ticket:
            raise HTTPException(409, "That clip was given to another viewer, or the clips have changed.")
        if trio.current_time() - assignment.at < _WATCHED_SHARE * assignment.seconds:
            raise HTTPException(409, "Watch the clip to its end first.")
        clip = assignment.clip
        vote = ClipVote(viewer.name, clip.target, clip.start, clip.length, says_human, confidence, reason)
        self._keep(clip.attempt, vote)
        self._count(viewer, clip, vote)
        viewer.assignment = None
        self._assign_next(viewer)

    def _count(self, viewer: Viewer, clip: Clip, vote: ClipVote) -> None:
        self._chooser.count_vote(clip)
        viewer.seen.append(clip)
        viewer.votes[self._ticket(viewer, clip)] = vote

    def _ticket(self, viewer: Viewer, clip: Clip) -> str:
        """Says nothing of the clip to a viewer, and can be worked out again from the file after a restart."""
        which = f"{name_key(viewer.name)}\n{clip.attempt}\n{clip.target}\n{clip.start:.3f}\n{clip.length:.3f}"
        return hmac.new(self._secret.encode(), which.encode(), "sha256").hexdigest()[:24]

    def _assign_next(self, viewer: Viewer) -> None:
        now = trio.current_time()
        assigned = (other.assignment for other in self._by_key.values() if other.assignment)
        being_watched = [each.clip for each in assigned if now - each.at < each.seconds + _ABANDONED_AFTER]
        if clip := self._chooser.choose(viewer.seen, being_watched, barred=self._people.get(name_key(viewer.name))):
            self._assign(viewer, clip, now)

    def _assign(self, viewer: Viewer, clip: Clip, at: float) -> None:
        stream = blind_stream(clip.start, clip.length, self._seats[clip.target], len(self._seats))
        viewer.assignment = Assignment(self._ticket(viewer, clip), clip, stream, at)
