"""The routes for watching recorded rounds. They tell who is who."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from enum import StrEnum
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

import attrs
import trio
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import BaseRoute, Route

from judging.votes import Kind, humans, is_rehearsal, votes
from tourney.errors import InputError
from tourney.record.facts import Attempt
from tourney.record.reader import TournamentReader
from tourney.web.replay.intents import intents_chunk, read_intents
from tourney.web.replay.round_data import Archive, why_unplayable
from tourney.web.replay.stream import CHUNK_SECONDS, whole_round
from tourney.web.server import page

KINDS_IN_WORDS = {Kind.STAND_IN: "synthetic stand-in"}
_CARD_FIELDS = attrs.filters.include("confidence", "reason")


class Following(StrEnum):
    """Where the page opens on a tournament that is being played."""

    START = "start"  # nobody could keep up with full speed
    END = "end"


class Replay:
    """Serves the rounds that a tournament file had when this object was made, or, if `following`, all that it gets."""

    def __init__(self, path: Path, following: Following | None = None) -> None:
        self._path, self._following = path, following
        self._reading = trio.Lock()
        self._read()

    def routes(self) -> list[BaseRoute]:
        return [
            page("replay/replay.html"),
            Route("/rounds", self._rounds),
            self._route("/rounds/{key:int}", self._round),
            self._route("/rounds/{key:int}/{chunk:int}", self._chunk),
            self._route("/rounds/{key:int}/{chunk:int}/intents/{seat:int}", self._intents),
        ]

    def _read(self) -> None:
        path, stamp = self._path, self._stamp_now()
        with TournamentReader(path) as file:
            problems = {attempt.key: why_unplayable(file, attempt) for attempt in file.attempts}
            if all(problems.values()) and not self._following:
                raise InputError(f"{path} has nothing to replay. {next(iter(problems.values()), 'It has no rounds.')}")
            self.rehearsal = is_rehearsal({player.name: player.kind for player in file.players})
            self._seats = len(file.players)
            timelines = {
                each.key: round_timeline(file, each) | {"hasIntents": any(map(len, file.track(each, "intents")))}
                for each in file.attempts
            }
            rounds = [
                {"key": each.key, "round": each.round, "map": each.map_name, "problem": problems[each.key]}
                | {"scored": each in file.rounds, "finished": each.finished}
                for each in file.attempts
            ]
        self._archive, self._intents_of = Archive(path), lru_cache(2)(partial(read_intents, path))
        self._timelines, self._stamp = timelines, stamp
        self._contents = {"file": path.name, "rules": file.rules, "rehearsal": self.rehearsal, "rounds": rounds}
        if self._following:
            self._contents["following"] = self._following

    def _stamp_now(self) -> object:
        """Changes whenever the file does."""
        with suppress(OSError):
            return (status := self._path.stat()).st_mtime_ns, status.st_size
        return None

    async def _rounds(self, _: Request) -> Response:
        async with self._reading:
            if self._following and self._stamp_now() != self._stamp:
                with suppress(InputError):  # it may be busy, and the page will ask again
                    await trio.to_thread.run_sync(self._read)
        return JSONResponse(self._contents)

    def _route(self, path: str, answer: Callable[..., Awaitable[dict[str, Any]]]) -> Route:
        async def respond(request: Request) -> Response:
            if request.path_params["key"] not in self._timelines:
                raise HTTPException(404, "There is no such round.")
            try:
                return JSONResponse(await answer(**request.path_params))
            except InputError as error:
                raise HTTPException(409, str(error)) from error

        return Route(path, respond)

    async def _round(self, key: int) -> dict[str, Any]:
        recording = await self._archive.recording(key)
        return whole_round(recording, self._seats).info(recording) | self._timelines[key]

    async def _chunk(self, key: int, chunk: int) -> dict[str, Any]:
        recording = await self._archive.recording(key)
        stream = whole_round(recording, self._seats)
        if chunk >= stream.chunk_count:
            raise HTTPException(404, "The round is not that long.")
        return stream.chunk(recording, chunk)

    async def _intents(self, key: int, chunk: int, seat: int) -> dict[str, Any]:
        if seat >= self._seats or chunk > (await self._archive.recording(key)).length / CHUNK_SECONDS:
            raise HTTPException(404, "There is no such seat or moment.")
        async with self._reading:
            return intents_chunk(await trio.to_thread.run_sync(self._intents_of, key), seat, chunk)


def round_timeline(file: TournamentReader, attempt: Attempt) -> dict[str, Any]:
    """Who played, and the frags and votes, with players by seat."""
    seat = {player.name: number for number, player in enumerate(file.players)}
    people = humans({player.name: player.kind for player in file.players})
    fired, reasons = file.round_tags(attempt), {(card.judge, card.target): card for card in file.cards(attempt)}
    counted, carded = set(fired.votes()), set(votes(fired.tags, file.rules))

    def verdict(t: float, target: str, says_human: bool) -> dict[str, Any]:
        return {"t": t, "target": seat[target], "saysHuman": says_human, "right": says_human == (target in people)}

    cast: list[dict[str, Any]] = []
    for tag in fired.tags:
        card = reasons.get((tag.judge, tag.target)) if tag in carded else None
        said = verdict(tag.t, tag.target, tag.says_human) | {"judge": seat[tag.judge], "counts": tag in counted}
        said |= {"away": True} if fired.target_away(tag) else {}
        cast.append(said | (attrs.asdict(card, filter=_CARD_FIELDS) if card else {}))
    cast += [
        verdict(vote.start, vote.target, vote.says_human)
        | attrs.asdict(vote, filter=_CARD_FIELDS)
        | {"viewer": vote.viewer, "counts": True}
        for vote in file.clip_votes(attempt)
    ]
    players = [
        {"seat": seat[p.name], "name": p.name, "alias": attempt.aliases[p.name]}
        | {"kind": KINDS_IN_WORDS.get(p.kind, p.kind)}
        for p in file.players
        if p.name in attempt.aliases
    ]
    frags = [
        {"t": frag.t, "victim": seat[frag.victim], "killer": None if frag.suicide else seat[frag.killer or ""]}
        for frag in file.frags(attempt)
    ]
    return {"players": players, "frags": frags, "votes": sorted(cast, key=lambda vote: vote["t"])}
