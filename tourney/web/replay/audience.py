"""The viewers who judge clips: who they are, what each has been dealt, and their votes."""

import secrets
import unicodedata
from collections.abc import Callable, Sequence

import attrs
import trio
from starlette.exceptions import HTTPException

from judging.names import plain_name
from judging.votes import Kind
from tourney.agent.physics import GAME_SECONDS_PER_SECOND
from tourney.record.clips import Clip
from tourney.record.facts import ClipVote, Player
from tourney.web.evening.judges import LONGEST_NAME
from tourney.web.replay.dealing import Dealer
from tourney.web.replay.reel import Reel, blind_reel

MOST_VIEWERS = 1000
_WATCHED_SHARE = 0.9  # of a clip's length must pass between dealing it and its vote
_ABANDONED_AFTER = 300.0  # seconds past its end, a clip with no vote stops counting as dealt


@attrs.frozen
class Deal:
    ticket: str
    clip: Clip
    reel: Reel
    at: float

    @property
    def seconds(self) -> float:
        return self.clip.length / GAME_SECONDS_PER_SECOND


@attrs.define
class Viewer:
    name: str
    seen: list[Clip] = attrs.Factory(list)
    key: str | None = None  # None until someone takes up this name of an earlier sitting
    deal: Deal | None = None
    spent_ticket: str | None = None


class Audience:
    def __init__(
        self, players: Sequence[Player], clips: Sequence[Clip], judged: Sequence[tuple[str, Clip]],
        keep: Callable[[int, ClipVote], None],
    ) -> None:  # fmt: skip
        self._seats = {player.name: seat for seat, player in enumerate(players)}
        self._people = {plain_name(player.name): player.name for player in players if player.kind is Kind.HUMAN}
        self._dealer, self._keep = Dealer(clips, (clip for _, clip in judged), secrets.SystemRandom()), keep
        self._by_name: dict[str, Viewer] = {}
        self._by_key: dict[str, Viewer] = {}
        for name, clip in judged:
            self._by_name.setdefault(plain_name(name), Viewer(name)).seen.append(clip)

    def viewer(self, key: str) -> Viewer | None:
        return self._by_key.get(key)

    def admit(self, key: str, typed: str) -> Viewer:
        """A player's name is admitted like any other: refusing it would tell who played."""
        name = " ".join(unicodedata.normalize("NFC", typed).split())
        if not (0 < len(name) <= LONGEST_NAME and name.isprintable()):
            raise HTTPException(400, f"A name has 1 to {LONGEST_NAME} printable characters.")
        if len(self._by_key) >= MOST_VIEWERS:
            raise HTTPException(409, f"This sitting has its {MOST_VIEWERS:,} viewers.")
        viewer = self._by_name.setdefault(plain_name(name), Viewer(name))
        if viewer.key is not None:
            raise HTTPException(409, "Another viewer has that name. Add something to tell you apart.")
        viewer.key, self._by_key[key] = key, viewer
        self._deal_to(viewer)
        return viewer

    def vote(self, viewer: Viewer, ticket: str, says_human: bool, confidence: int, reason: str) -> None:
        """A vote that is sent again, because its answer was lost, changes nothing."""
        if ticket == viewer.spent_ticket:
            return
        deal = viewer.deal
        if deal is None or deal.ticket != ticket:
            raise HTTPException(409, "That clip is not yours to judge now. Reload the page.")
        if trio.current_time() - deal.at < _WATCHED_SHARE * deal.seconds:
            raise HTTPException(409, "Watch the clip to its end first.")
        clip = deal.clip
        vote = ClipVote(viewer.name, clip.target, clip.start, clip.length, says_human, confidence, reason)
        self._keep(clip.attempt, vote)
        self._dealer.count_vote(clip)
        viewer.seen.append(clip)
        viewer.spent_ticket, viewer.deal = ticket, None
        self._deal_to(viewer)

    def _deal_to(self, viewer: Viewer) -> None:
        now, deals = trio.current_time(), (other.deal for other in self._by_key.values() if other.deal)
        being_watched = [deal.clip for deal in deals if now - deal.at < deal.seconds + _ABANDONED_AFTER]
        if clip := self._dealer.deal(viewer.seen, being_watched, barred=self._people.get(plain_name(viewer.name))):
            reel = blind_reel(clip.start, clip.length, self._seats[clip.target], len(self._seats))
            viewer.deal = Deal(secrets.token_hex(12), clip, reel, now)
