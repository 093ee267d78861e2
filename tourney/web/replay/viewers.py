"""The viewers who judge clips: who they are, what each has been dealt, and their votes."""

import hmac
import random
import secrets
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence

import attrs
import trio
from starlette.exceptions import HTTPException

from judging.votes import Kind
from tourney.gamedata.physics import GAME_SECONDS_PER_SECOND
from tourney.record.clips import Clip
from tourney.record.facts import ClipVote, PlayerRecord
from tourney.web.names import NAME_RULE, name_key, tidy_name
from tourney.web.replay.stream import ReplayStream, blind_stream


class Dealer:
    def __init__(self, clips: Iterable[Clip], rng: random.Random) -> None:
        self._clips: dict[str, list[Clip]] = defaultdict(list)
        for clip in clips:
            self._clips[clip.target].append(clip)
        self._votes, self._rng = Counter[Clip](), rng

    def count_vote(self, clip: Clip) -> None:
        self._votes[clip] += 1

    def deal(self, seen: Sequence[Clip], being_watched: Iterable[Clip], barred: str | None = None) -> Clip | None:
        """Of the players whom this viewer has `seen` least, the one with fewest votes; then that player's clip with
        fewest. None once a player is due of whom nothing is left, since the rest would then be judged more often."""
        by_clip = self._votes + Counter(being_watched)
        by_player = Counter(clip.target for clip in by_clip.elements())
        met = Counter(clip.target for clip in seen)
        players = [player for player in self._clips if player != barred]
        least = min((met[player] for player in players), default=0)
        due = [player for player in players if met[player] == least]
        for player in sorted(due, key=lambda player: (by_player[player], self._rng.random())):
            before = [clip for clip in seen if clip.target == player]
            if fresh := [clip for clip in self._clips[player] if not any(map(clip.overlaps, before))]:
                return min(fresh, key=lambda clip: (by_clip[clip], self._rng.random()))
        return None


MOST_VIEWERS = 1000
_WATCHED_SHARE = 0.9  # of a clip's length must pass between dealing it and its vote
_ABANDONED_AFTER = 300.0  # seconds past its end, a clip with no vote stops counting as dealt


@attrs.frozen
class Deal:
    ticket: str
    clip: Clip
    reel: ReplayStream
    at: float

    @property
    def seconds(self) -> float:
        return self.clip.length / GAME_SECONDS_PER_SECOND


@attrs.define
class Viewer:
    name: str
    seen: list[Clip] = attrs.Factory(list)
    votes: dict[str, ClipVote] = attrs.Factory(dict)  # by ticket
    key: str | None = None  # None until someone takes up this name of an earlier sitting
    deal: Deal | None = None


class Viewers:
    def __init__(
        self, players: Sequence[PlayerRecord], clips: Sequence[Clip], judged: Sequence[tuple[int, ClipVote]],
        keep: Callable[[int, ClipVote], None], secret: str,
    ) -> None:  # fmt: skip
        """`judged` are the votes so far, each with its attempt. `secret` is the same in every sitting on a file."""
        self._seats = {player.name: seat for seat, player in enumerate(players)}
        self._people = {name_key(player.name): player.name for player in players if player.kind is Kind.HUMAN}
        self._dealer, self._keep, self._secret = Dealer(clips, secrets.SystemRandom()), keep, secret
        self._clips = clips
        self._by_name: dict[str, Viewer] = {}
        self._by_key: dict[str, Viewer] = {}
        for attempt, vote in judged:
            viewer = self._by_name.setdefault(name_key(vote.viewer), Viewer(vote.viewer))
            self._count(viewer, Clip(attempt, vote.target, vote.start, vote.length), vote)

    def viewer(self, key: str) -> Viewer | None:
        return self._by_key.get(key)

    def admit(self, key: str, typed: str, ticket: str = "") -> Viewer:
        """A player's name is admitted like any other: refusing it would tell who played.

        With the `ticket` of a clip that they had when an earlier sitting stopped, they carry on with that clip.
        """
        if not (name := tidy_name(typed)):
            raise HTTPException(400, NAME_RULE)
        if len(self._by_key) >= MOST_VIEWERS:
            raise HTTPException(409, f"This sitting has its {MOST_VIEWERS:,} viewers.")
        viewer = self._by_name.setdefault(name_key(name), Viewer(name))
        if viewer.key is not None:
            raise HTTPException(409, "Another viewer has that name. Add something to tell you apart.")
        viewer.key, self._by_key[key] = key, viewer
        unseen = (clip for clip in self._clips if not any(map(clip.overlaps, viewer.seen))) if ticket else ()
        if clip := next((clip for clip in unseen if self._ticket(viewer, clip) == ticket), None):
            self._deal(viewer, clip, at=trio.current_time() - clip.length)  # it may have been watched already
        else:
            self._deal_to(viewer)
        return viewer

    def vote(self, viewer: Viewer, ticket: str, says_human: bool, confidence: int, reason: str) -> None:
        """Returns only if the vote is on the disk. One that comes again, since its answer was lost, changes nothing."""
        if kept := viewer.votes.get(ticket):
            if (kept.says_human, kept.confidence, kept.reason) != (says_human, confidence, reason):
                raise HTTPException(409, "You had already judged that clip, in another tab. The first vote stands.")
            return
        deal = viewer.deal
        if deal is None or deal.ticket != ticket:
            raise HTTPException(409, "That clip was dealt to another viewer, or in a sitting with other clips.")
        if trio.current_time() - deal.at < _WATCHED_SHARE * deal.seconds:
            raise HTTPException(409, "Watch the clip to its end first.")
        clip = deal.clip
        vote = ClipVote(viewer.name, clip.target, clip.start, clip.length, says_human, confidence, reason)
        self._keep(clip.attempt, vote)
        self._count(viewer, clip, vote)
        viewer.deal = None
        self._deal_to(viewer)

    def _count(self, viewer: Viewer, clip: Clip, vote: ClipVote) -> None:
        self._dealer.count_vote(clip)
        viewer.seen.append(clip)
        viewer.votes[self._ticket(viewer, clip)] = vote

    def _ticket(self, viewer: Viewer, clip: Clip) -> str:
        """Says nothing of the clip to a viewer, and can be worked out again from the file after a restart."""
        which = f"{name_key(viewer.name)}\n{clip.attempt}\n{clip.target}\n{clip.start:.3f}\n{clip.length:.3f}"
        return hmac.new(self._secret.encode(), which.encode(), "sha256").hexdigest()[:24]

    def _deal_to(self, viewer: Viewer) -> None:
        now, deals = trio.current_time(), (other.deal for other in self._by_key.values() if other.deal)
        being_watched = [deal.clip for deal in deals if now - deal.at < deal.seconds + _ABANDONED_AFTER]
        if clip := self._dealer.deal(viewer.seen, being_watched, barred=self._people.get(name_key(viewer.name))):
            self._deal(viewer, clip, now)

    def _deal(self, viewer: Viewer, clip: Clip, at: float) -> None:
        reel = blind_stream(clip.start, clip.length, self._seats[clip.target], len(self._seats))
        viewer.deal = Deal(self._ticket(viewer, clip), clip, reel, at)
