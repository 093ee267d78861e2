"""The routes for judging clips. Nothing that they send says who is who."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import trio
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import BaseRoute, Route

from judging.votes import is_rehearsal
from tourney.errors import InputError
from tourney.gamedata.physics import GAME_SECONDS_PER_SECOND
from tourney.rate_limit import TokenBucket
from tourney.record.clips import Clip, find_clips, saving_clip_votes
from tourney.record.facts import ClipVote
from tourney.record.reader import TournamentReader
from tourney.web.evening.connections.websocket import Misbehaviour, field
from tourney.web.evening.entries import LONGEST_REASON
from tourney.web.replay.round_data import Archive, why_unplayable
from tourney.web.replay.viewers import Assignment, Viewer, Viewers
from tourney.web.server import page

_KEY = re.compile(r"[0-9a-f]{32}")  # made by the browser, so that a lost answer cannot lock a viewer out


@contextmanager
def clip_judging(path: Path, clip_seconds: float, on_note: Callable[[str], None]) -> Iterator["ClipJudging"]:
    """Opens a tournament file for judging clips, and holds its lock until the block ends."""
    with TournamentReader(path) as file:
        clips = find_clips(file, round(clip_seconds * GAME_SECONDS_PER_SECOND, 3))
        if not clips:
            raise InputError(f"{path} has no clips to judge. {_why_no_clips(file, clip_seconds)}")
    with saving_clip_votes(path) as keep:
        yield ClipJudging(path, clips, keep, on_note)


class ClipJudging:
    """One run of `tourney replay --judge`: its routes, and the counts that the command prints."""

    def __init__(
        self, path: Path, clips: Sequence[Clip], keep: Callable[[int, ClipVote], None], on_note: Callable[[str], None]
    ) -> None:
        with TournamentReader(path) as file:
            judged = [(attempt.key, vote) for attempt in file.rounds for vote in file.clip_votes(attempt)]
        self.rehearsal = is_rehearsal({player.name: player.kind for player in file.players})
        self.clips_of = Counter({player.name: 0 for player in file.players})
        self.clips_of.update(clip.target for clip in clips)
        self.votes = 0  # since the server started
        self._keep, self._on_note = keep, on_note
        self._archive = Archive(path)
        self._viewers = Viewers(file.players, clips, judged, self._keep_and_note, secret=file.id)
        # By address. A whole class may share one.
        self._requests: dict[str, TokenBucket] = defaultdict(lambda: TokenBucket(per_second=20, burst=300))
        self._arrivals: dict[str, TokenBucket] = defaultdict(lambda: TokenBucket(per_second=0.2, burst=60))

    def routes(self) -> list[BaseRoute]:
        return [
            page("replay/judge.html"),
            self._route("GET", "/viewer", self._state),
            self._route("POST", "/viewer", self._join),
            self._route("POST", "/votes", self._vote),
            self._route("GET", "/clips/{ticket}", self._clip),
            self._route("GET", "/clips/{ticket}/{chunk:int}", self._chunk),
        ]

    def _route(self, method: str, path: str, answer: Callable[[Request], Awaitable[dict[str, Any]]]) -> Route:
        async def respond(request: Request) -> Response:
            _spend(self._requests, request)
            try:
                return JSONResponse(await answer(request))
            except Misbehaviour as error:
                raise HTTPException(400, str(error)) from error
            except InputError as error:
                self._on_note(str(error))
                raise HTTPException(503, "The tournament file cannot be used. Tell the organiser.") from error

        return Route(path, respond, methods=[method])

    async def _state(self, request: Request) -> dict[str, Any]:
        state, viewer = {"rehearsal": self.rehearsal}, self._viewers.viewer(_key(request))
        if viewer is None:
            return state
        ticket = viewer.assignment and viewer.assignment.ticket
        return state | {"name": viewer.name, "judged": len(viewer.seen), "ticket": ticket}

    async def _join(self, request: Request) -> dict[str, Any]:
        body = await _body(request)
        name, ticket = field(body, "name", str), field(body, "ticket", str, type(None))
        if not self._viewers.viewer(_key(request)):
            _spend(self._arrivals, request)
            viewer = self._viewers.admit(_key(request), name, ticket or "")
            self._on_note(f"{viewer.name} has joined.")
        return await self._state(request)

    async def _vote(self, request: Request) -> dict[str, Any]:
        viewer, body = self._viewer(request), await _body(request)
        confidence, reason = field(body, "confidence", int), " ".join(field(body, "reason", str).split())
        if not 1 <= confidence <= 5:
            raise HTTPException(400, "Confidence is 1 to 5.")
        if len(reason) > LONGEST_REASON or re.search("[\x00-\x1f\x7f-\x9f\ud800-\udfff]", reason):
            raise HTTPException(400, f"A reason is plain text of at most {LONGEST_REASON:,} characters.")
        self._viewers.vote(viewer, field(body, "ticket", str), field(body, "saysHuman", bool), confidence, reason)
        return await self._state(request)

    async def _clip(self, request: Request) -> dict[str, Any]:
        assignment = self._assignment(request)
        return assignment.stream.info(await self._archive.recording(assignment.clip.attempt))

    async def _chunk(self, request: Request) -> dict[str, Any]:
        assignment, number = self._assignment(request), request.path_params["chunk"]
        if number >= assignment.stream.chunk_count:
            raise HTTPException(404, "The clip is not that long.")
        return assignment.stream.chunk(await self._archive.recording(assignment.clip.attempt), number)

    def _viewer(self, request: Request) -> Viewer:
        if viewer := self._viewers.viewer(_key(request)):
            return viewer
        raise HTTPException(403, "Give your name first.")

    def _assignment(self, request: Request) -> Assignment:
        assignment = self._viewer(request).assignment
        if assignment is None or assignment.ticket != request.path_params["ticket"]:
            raise HTTPException(404, "That clip is not yours to judge now. Reload the page.")
        return assignment

    def _keep_and_note(self, attempt: int, vote: ClipVote) -> None:
        self._keep(attempt, vote)
        self.votes += 1
        self._on_note(f"Vote {self.votes}, from {vote.viewer}.")


def _why_no_clips(file: TournamentReader, clip_seconds: float) -> str:
    problems = [why_unplayable(file, attempt) for attempt in file.rounds]
    if all(problems):
        return next(filter(None, problems), "It has no scored rounds.")
    return f"Nobody is in action for a stretch of {clip_seconds:g} seconds: try a lower --clip-seconds."


def _spend(buckets: dict[str, TokenBucket], request: Request) -> None:
    if not buckets[request.client.host if request.client else ""].allows(trio.current_time()):
        raise HTTPException(429, "Too many requests. Wait a moment.")


def _key(request: Request) -> str:
    if not _KEY.fullmatch(key := request.headers.get("viewer-key", "")):
        raise Misbehaviour("the viewer's key is missing or malformed")
    return key


async def _body(request: Request) -> dict[str, Any]:
    try:
        body = json.loads(await request.body())
    except (ValueError, RecursionError, ClientDisconnect):
        body = None
    if not isinstance(body, dict):
        raise Misbehaviour("a request must be one JSON object")
    return body
