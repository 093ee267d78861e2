"""Judging with no design: viewers give a name and judge as long as they like, and votes go in the tournament file."""

import re
import secrets
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

import attrs
import trio
from starlette.exceptions import HTTPException

from judging.votes import Kind
from tourney.errors import InputError
from tourney.gamedata.physics import GAME_SECONDS_PER_SECOND
from tourney.record.clips import Clip, saving_clip_votes
from tourney.record.facts import ClipVote
from tourney.record.reader import TournamentReader
from tourney.record.study.clip_choice import ClipChooser, shuffled, singles
from tourney.record.study.facts import Participant, Task, Trial, Vote
from tourney.record.study.tournaments import Tournaments
from tourney.web.evening.connections.websocket import Misbehaviour, field
from tourney.web.names import NAME_RULE, name_key, tidy_name
from tourney.web.replay.round_data import why_unplayable
from tourney.web.study.clip_data import ClipData
from tourney.web.study.judging import Json, Judging

MOST_VIEWERS = 1000
_KEY = re.compile(r"[0-9a-f]{32}")  # made by the browser, so that a lost answer cannot lock a viewer out
_ABANDONED_AFTER = 300.0  # seconds past its end, a clip with no vote stops counting as being watched


@contextmanager
def clip_judging(path: Path, clip_seconds: float, on_note: Callable[[str], None]) -> Iterator["NamedViewers"]:
    """Opens a tournament file for judging clips, and holds its lock until the block ends."""
    tournaments = Tournaments([path])
    clips = tournaments.clips(round(clip_seconds * GAME_SECONDS_PER_SECOND, 3))
    if not any(clips.values()):
        raise InputError(f"{path} has no clips to judge. {_why_no_clips(path, clip_seconds)}")
    with saving_clip_votes(path) as keep:
        yield NamedViewers(tournaments, clips, keep, on_note)


class NamedViewers(Judging):
    """One run of `tourney replay --judge`. Every player is shown, and a viewer is dealt one clip at a time."""

    shares_colours = False

    def __init__(
        self, tournaments: Tournaments, clips: dict[str, list[Clip]], keep: Callable[[int, ClipVote], None],
        on_note: Callable[[str], None],
    ) -> None:  # fmt: skip
        ((self.id, tournament),) = tournaments.files.items()
        super().__init__(ClipData(tournaments), self.id)
        self.rehearsal, self.clips_of = tournaments.rehearsal, Counter({name: len(own) for name, own in clips.items()})
        self.votes = 0  # since the server started
        self._keep, self._on_note, self._rng = keep, on_note, secrets.SystemRandom()
        self._people = {name_key(name): name for name, kind in tournaments.kinds.items() if kind is Kind.HUMAN}
        self._clips = shuffled(clips, self._rng)
        self._chooser = ClipChooser(singles(self._clips))
        self._by_name: dict[str, Participant] = {}
        self._by_key: dict[str, Participant] = {}
        self._watching: dict[Participant, Trial] = {}
        with TournamentReader(tournament.path) as file:
            judged = [(attempt.key, vote) for attempt in file.rounds for vote in file.clip_votes(attempt)]
        for attempt, said in judged:
            who, clip = self._named(said.viewer), Clip(attempt, said.target, said.start, said.length, self.id)
            vote = Vote(who.consented, said.says_human, said.confidence or 0, said.reason)
            who.trials[len(who.trials)] = Trial(Task.SINGLE, (clip,), vote=vote)
            self._chooser.count((clip,))

    def setup(self) -> Json:
        return {"named": True, "phones": True}

    def key(self, header: str) -> str:
        if not _KEY.fullmatch(header):
            raise Misbehaviour("the viewer's key is missing or malformed")
        return header

    def participant(self, key: str) -> Participant | None:
        return self._by_key.get(key)

    def stranger(self) -> HTTPException:
        return HTTPException(403, "Give your name first.")

    def state(self, key: str) -> Json:
        if not (who := self.participant(key)):
            return {"step": "welcome", "rehearsal": self.rehearsal}
        ticket = None if who.position is None else self.ticket(who, who.position)
        progress = {"name": who.name, "judged": len(who.judged), "ticket": ticket}
        return {"step": Task.SINGLE if ticket else "finished", "rehearsal": self.rehearsal} | progress

    def ticket(self, who: Participant, position: int, trial: Trial | None = None) -> str:
        """The file keeps votes by round, so a position does not outlast a restart. Nobody gets a clip twice."""
        return super().ticket(who, 0, trial or who.trials[position])

    async def join(self, key: str, body: Json) -> None:
        """A player's name is admitted like any other: refusing it would tell who played.

        With the `ticket` of a clip that they had when the server was stopped, they carry on with that clip.
        """
        ticket = field(body, "ticket", str, type(None))
        if not (name := tidy_name(field(body, "name", str))):
            raise HTTPException(400, NAME_RULE)
        if len(self._by_key) >= MOST_VIEWERS:
            raise HTTPException(409, f"No more than {MOST_VIEWERS:,} viewers can join.")
        if (who := self._named(name)) in self._turns:
            raise HTTPException(409, "Another viewer has that name. Add something to tell you apart.")
        self._by_key[key], self._turns[who], seen = who, trio.current_time(), _seen(who)
        every = (clip for own in self._clips.values() for clip in own) if ticket else ()
        unseen = (Trial(Task.SINGLE, (clip,)) for clip in every if not any(map(clip.overlaps, seen)))
        if trial := next((trial for trial in unseen if self.ticket(who, 0, trial) == ticket), None):
            self._turns[who] -= trial.seconds  # it may have been watched already
            self._give(who, trial)
        else:
            self._deal(who)
        self._on_note(f"{who.name} has joined.")

    async def _save(self, who: Participant, position: int, vote: Vote) -> None:
        (clip,) = (trial := who.trials[position]).clips
        said = vote.says_human, vote.confidence, vote.reason
        self._keep(clip.attempt, ClipVote(who.name, clip.target, clip.start, clip.length, *said))
        who.trials[position] = attrs.evolve(trial, vote=vote)
        if not self._watching.pop(who, None):
            self._chooser.count(trial.clips)
        self.votes += 1
        self._on_note(f"Vote {self.votes}, from {who.name}.")
        self._deal(who)

    def _named(self, name: str) -> Participant:
        now = datetime.now(UTC)
        return self._by_name.setdefault(name_key(name), Participant(name, now, answered=now))

    def _deal(self, who: Participant) -> None:
        """None once the players whom they have seen least have no clip left, or the rest would be judged more."""
        for other, trial in list(self._watching.items()):
            if trio.current_time() - self._turns[other] >= trial.seconds + _ABANDONED_AFTER:
                self._chooser.count(self._watching.pop(other).clips, -1)
        players, seen = [name for name in self._clips if name != self._people.get(name_key(who.name))], _seen(who)
        if chosen := self._chooser.choose(players, Counter(clip.target for clip in seen), seen, self._rng):
            self._give(who, Trial(Task.SINGLE, chosen[1]))

    def _give(self, who: Participant, trial: Trial) -> None:
        who.trials[len(who.trials)] = self._watching[who] = trial
        self._chooser.count(trial.clips)


def _seen(who: Participant) -> list[Clip]:
    return [trial.clips[0] for trial, _ in who.judged]


def _why_no_clips(path: Path, clip_seconds: float) -> str:
    with TournamentReader(path) as file:
        problems = [why_unplayable(file, attempt) for attempt in file.rounds]
    if all(problems):
        return next(filter(None, problems), "It has no scored rounds.")
    return f"Nobody is in action for a stretch of {clip_seconds:g} seconds: try a lower --clip-seconds."
