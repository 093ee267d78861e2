"""Clips as browsers get them: cut and compressed on a thread, and kept up to a limit on memory."""

import gzip
import json
from collections import OrderedDict
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

import trio

from tourney.errors import InputError
from tourney.record.clips import Clip
from tourney.record.fact_reader import FactReader
from tourney.record.study.tournaments import Tournaments
from tourney.web.replay.round_data import Archive, RoundData
from tourney.web.replay.stream import ReplayStream, blind_stream

_MOST_BYTES = 200_000_000
_TOURNAMENTS_IN_MEMORY = 2


class ClipData:
    """Each clip's description and then its chunks, as gzipped JSON. The least recently used make way for others."""

    def __init__(self, tournaments: Tournaments, most_bytes: int = _MOST_BYTES) -> None:
        self._files, self._most_bytes, self.bytes = tournaments.files, most_bytes, 0
        self._kept: OrderedDict[tuple[Clip, str], list[bytes]] = OrderedDict()
        self._archive = lru_cache(_TOURNAMENTS_IN_MEMORY)(Archive)
        self._checked: dict[Path, tuple[int, int]] = {}
        self._one_at_a_time = trio.Lock()

    async def parts(self, clip: Clip, drawing: str = "") -> list[bytes]:
        """Each `drawing` of a clip has numbers and colours of its own."""
        if (key := (clip, drawing)) not in self._kept:
            async with self._one_at_a_time:
                if key not in self._kept:
                    self._keep(key, await self._cut(clip))
        self._kept.move_to_end(key)
        return self._kept[key]

    async def prepare(self, clips: Iterable[Clip]) -> int:
        """Cuts clips ahead of need, round by round, while there is room. Gives how many."""
        done = 0
        for clip in sorted(set(clips), key=lambda clip: (clip.tournament, clip.attempt)):
            if self.bytes < 0.9 * self._most_bytes:
                await self.parts(clip)
                done += 1
        return done

    def _keep(self, key: tuple[Clip, str], parts: list[bytes]) -> None:
        self.bytes += sum(map(len, parts))
        while self._kept and self.bytes > self._most_bytes:
            self.bytes -= sum(map(len, self._kept.popitem(last=False)[1]))
        self._kept[key] = parts

    async def _cut(self, clip: Clip) -> list[bytes]:
        file = self._files[clip.tournament]
        recording, seats = await self._archive(file.path).recording(clip.attempt), list(file.players)
        await trio.to_thread.run_sync(self._check_unchanged, clip.tournament)
        stream = blind_stream(clip.start, clip.length, seats.index(clip.target), len(seats))
        return await trio.to_thread.run_sync(_packed, stream, recording)

    def _check_unchanged(self, identity: str) -> None:
        """`forget` moves players to other seats, and a clip would then follow the wrong one."""
        file = self._files[identity]
        status = file.path.stat() if file.path.exists() else None
        stamp = (status.st_mtime_ns, status.st_size) if status else (0, 0)
        if self._checked.get(file.path) != stamp:
            with FactReader(file.path) as now:
                if (now.id, [player.name for player in now.players]) != (identity, list(file.players)):
                    self._archive.cache_clear()
                    raise InputError(f"{file.path} has been changed or replaced. Start this command again")
            self._checked[file.path] = stamp


def _packed(stream: ReplayStream, recording: RoundData) -> list[bytes]:
    parts = [stream.info(recording), *(stream.chunk(recording, n) for n in range(stream.chunk_count))]
    return [gzip.compress(json.dumps(part, separators=(",", ":")).encode(), 4, mtime=0) for part in parts]
