"""The routes for judging clips. Nothing that they send says who is who."""

import json
from collections.abc import Awaitable, Callable
from weakref import WeakValueDictionary

import trio
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import BaseRoute, Route

from tourney.errors import InputError
from tourney.web.clients import Limits, client_of
from tourney.web.evening.connections.websocket import Misbehaviour, field
from tourney.web.server import page
from tourney.web.static_files import gzipped
from tourney.web.study.entries import read_vote
from tourney.web.study.judging import Json, Judging

_NOT_KEPT = {"Vary": "*"}  # the next visitor in this browser may be somebody else


def judging_routes(judging: Judging, on_note: Callable[[str], None]) -> list[BaseRoute]:
    return _Routes(judging, on_note).all()


class _Routes:
    def __init__(self, judging: Judging, on_note: Callable[[str], None]) -> None:
        self._judging, self._on_note, self._last_problem = judging, on_note, ""
        # Those who have joined have a limit each, so that nobody at their address can spoil it for them.
        self._strangers = Limits(per_second=20, burst=max(300, 5 * judging.arrivals_at_once))
        self._participants = Limits(per_second=20, burst=300)
        self._arrivals = Limits(per_second=0.2, burst=judging.arrivals_at_once)
        self._turns: WeakValueDictionary[str, trio.Lock] = WeakValueDictionary()

    def all(self) -> list[BaseRoute]:
        return [
            page("study/judge.html"),
            Route("/setup", self._setup),
            self._route("GET", "/viewer", self._state),
            self._entry("/viewer", self._join),
            self._entry("/answers", lambda _, key, body: self._judging.answer(key, body)),
            self._entry("/votes", self._vote),
            self._route("GET", "/clips/{ticket}", self._clip),
            self._route("GET", "/clips/{ticket}/{chunk:int}", self._clip),
        ]

    def _route(self, method: str, path: str, answer: Callable[[Request, str], Awaitable[Response]]) -> Route:
        async def respond(request: Request) -> Response:
            try:
                key = self._judging.key(request.headers.get("viewer-key", ""))
                has_joined = self._judging.participant(key) is not None
                _spend(*((self._participants, key) if has_joined else (self._strangers, client_of(request))))
                response = await answer(request, key)
            except Misbehaviour as error:
                raise HTTPException(400, str(error)) from error
            except InputError as error:
                if str(error) != self._last_problem:
                    self._on_note(str(error))
                self._last_problem = str(error)
                raise HTTPException(503, "The server cannot use its files. Tell the organiser.") from error
            response.headers.update(_NOT_KEPT)
            return response

        return Route(path, respond, methods=[method])

    def _entry(self, path: str, enter: Callable[[Request, str, Json], Awaitable[None]]) -> Route:
        """One visitor's entries take turns, and each is carried through even if their browser goes away."""

        async def answer(request: Request, key: str) -> Response:
            body = await _body(request)
            async with self._turns.setdefault(key, trio.Lock()):
                with trio.CancelScope(shield=True):
                    await enter(request, key, body)
            self._last_problem = ""
            return await self._state(request, key)

        return self._route("POST", path, answer)

    async def _setup(self, _: Request) -> Response:
        return JSONResponse(self._judging.setup())

    async def _state(self, _: Request, key: str) -> Response:
        return JSONResponse(self._judging.state(key))

    async def _join(self, request: Request, key: str, body: Json) -> None:
        if not self._judging.participant(key):
            _spend(self._arrivals, client_of(request))
            await self._judging.join(key, body)

    async def _vote(self, _: Request, key: str, body: Json) -> None:
        await self._judging.vote(key, field(body, "ticket", str), read_vote(body))

    async def _clip(self, request: Request, key: str) -> Response:
        """The second clip of a pair has `-b` after its ticket."""
        who, (ticket, second, _) = self._judging.known(key), request.path_params["ticket"].partition("-b")
        trial = self._judging.present(who, ticket)
        if not trial or len(trial.clips) <= bool(second):
            raise HTTPException(404, "That clip is not yours to judge now. Reload the page.")
        drawing = "" if self._judging.shares_colours else who.name
        parts = await self._judging.clip_data.parts(trial.clips[bool(second)], drawing)
        if (number := request.path_params.get("chunk", -1) + 1) >= len(parts):
            raise HTTPException(404, "The clip is not that long.")
        return gzipped(request, parts[number], "application/json")


def _spend(limits: Limits, key: str) -> None:
    if not limits.allows(key):
        raise HTTPException(429, "Too many requests. Wait a moment.")


async def _body(request: Request) -> Json:
    try:
        body = json.loads(await request.body())
    except (ValueError, RecursionError, ClientDisconnect):
        body = None
    if not isinstance(body, dict):
        raise Misbehaviour("a request must be one JSON object")
    return body
