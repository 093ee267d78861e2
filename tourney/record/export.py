"""Writes a tournament's tables as CSV files."""

import csv
import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from judging.standings import Figure, Standing
from judging.votes import Kind, Tag, humans
from tourney.errors import InputError
from tourney.files.csv_tables import inert
from tourney.record.facts import Attempt
from tourney.record.privacy.pseudonyms import NameRemover, pseudonyms
from tourney.record.reader import TournamentReader
from tourney.tracks import TRACKS

Row = Sequence[object]
# A row of one round, and the players that it is about.
RoundRows = Callable[[Attempt], Iterable[tuple[Row, Sequence[str | None]]]]

_MARKS = ("synthetic", "cut_short", "not_fully_blind")
_TAG_COLUMNS = ("t", "judge", "judge_kind", "target", "target_kind", "says", "correct", "in_humanness")
_CLIP_COLUMNS = ("viewer", "target", "target_kind", "start", "length", "says", "correct", "confidence", "reason")
_SHARE_COLUMNS = ("count", "of", "low", "high")
_DECIMALS = 3


def export_tables(file: TournamentReader, folder: Path, anonymise: bool = False) -> list[Path]:
    return write_tables(_Tables(file, anonymise).by_name(), folder)


def write_tables(by_name: Mapping[str, Iterable[Row]], folder: Path) -> list[Path]:
    """Writes every table or none, and returns the files' paths."""
    tables = {folder / f"{name}.csv": rows for name, rows in by_name.items()}
    for path in tables:
        if os.path.lexists(path):
            raise InputError(f"{path} already exists, and nothing is overwritten: choose another folder")
    written: list[Path] = []
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for path, rows in tables.items():
            with path.open("x", encoding="utf-8", newline="") as out:
                written.append(path)
                csv.writer(out).writerows(rows)
    except BaseException as error:
        for path in written:
            path.unlink()
        if isinstance(error, OSError):
            raise InputError(f"cannot write to the folder {folder}: {error.strerror}") from error
        raise
    return written


class _Tables:
    """Gives the rows of each exported table, header first."""

    def __init__(self, file: TournamentReader, anonymise: bool) -> None:
        programs = {player.name for player in file.players if player.kind is not Kind.HUMAN}
        self._file, self._new_names = file, pseudonyms(file.people() if anonymise else (), programs)
        self._without_names = NameRemover(self._new_names, programs)
        self._results = file.results()
        self._kinds = self._results.kinds
        self._humans = humans(self._kinds)
        self._rehearsal, self._not_fully_blind = self._results.rehearsal, int(self._results.not_fully_blind)
        self._stand_ins = {name for name, kind in self._kinds.items() if kind is Kind.STAND_IN}

    def by_name(self) -> dict[str, Iterator[Row]]:
        file = self._file
        return {
            "players": self._players(),
            "rounds": self._by_round(("map", "seed", "played"), self._round),
            "votes": self._by_round(_TAG_COLUMNS, lambda a: map(self._tag, file.votes(a))),
            "tags": self._by_round((*_TAG_COLUMNS, "target_away"), self._tags),
            "absences": self._by_round(("player", "start", "end", "why"), self._absences),
            "cards": self._by_round(("judge", "target", "confidence", "reason"), self._cards),
            "clip_votes": self._by_round(_CLIP_COLUMNS, self._clip_votes),
            "frags": self._by_round(("t", "killer", "victim", "cause"), self._frags),
            "penalties": self._by_round(("t", "judge", "target", "correct", "fatal"), self._penalties),
            "faults": self._faults(),
            "playlogs": self._by_round(
                ("observer", "opponent", "opponent_kind", "t", "distance", "weapon", "approach", "interval"),
                self._samples,
            ),
            "poses": self._by_round(_track_columns("poses"), partial(self._track, "poses")),
            "shots": self._by_round(_track_columns("shots"), partial(self._track, "shots")),
        }

    def _name(self, name: str | None) -> str:
        return inert(self._new_names.get(name or "", name))

    def _reason(self, text: str) -> str:
        return inert(self._without_names(" ".join(text.split())))

    def _synthetic(self, names: Iterable[str | None]) -> int:
        return int(self._rehearsal or not self._stand_ins.isdisjoint(names))

    def _players(self) -> Iterator[Row]:
        shares = [f"{figure}_{part}" for figure in ("humanness", "accuracy") for part in _SHARE_COLUMNS]
        yield "name", "kind", "program", "frags", "deaths", "score", *shares, *_MARKS
        for player, s in zip(self._file.players, self._results.players, strict=True):
            figures = (s.frags, s.deaths, s.score, *_share(s, "humanness"), *_share(s, "accuracy"))
            marks = (self._synthetic([s.name]), int(self._results.cut_short), self._not_fully_blind)
            yield self._name(s.name), s.kind, inert(player.program), *figures, *marks

    def _by_round(self, columns: Sequence[str], rows: RoundRows) -> Iterator[Row]:
        yield "round", *columns, *_MARKS
        for attempt in self._file.rounds:
            cut_short = int(not attempt.finished)
            for row, names in rows(attempt):
                yield attempt.round, *row, self._synthetic(names), cut_short, self._not_fully_blind

    def _round(self, attempt: Attempt) -> Iterator[tuple[Row, Sequence[str]]]:
        yield (inert(attempt.map_name), attempt.seed, attempt.played), ()

    def _tag(self, tag: Tag) -> tuple[Row, Sequence[str]]:
        judge, target = tag.judge, tag.target
        who = (self._name(judge), self._kinds[judge], self._name(target), self._kinds[target])
        verdict = self._verdict(target, tag.says_human)
        return (round(tag.t, _DECIMALS), *who, *verdict, int(judge in self._humans)), (judge, target)

    def _tags(self, attempt: Attempt) -> Iterator[tuple[Row, Sequence[str]]]:
        tagged = self._file.round_tags(attempt)
        for tag in tagged.tags:
            row, names = self._tag(tag)
            yield (*row, int(tagged.target_away(tag))), names

    def _absences(self, attempt: Attempt) -> Iterator[tuple[Row, Sequence[str]]]:
        for a in self._file.absences(attempt):
            yield (self._name(a.player), a.start, a.end, a.why), (a.player,)

    def _verdict(self, target: str, says_human: bool) -> Row:
        return "human" if says_human else "bot", int(says_human == (target in self._humans))

    def _cards(self, attempt: Attempt) -> Iterator[tuple[Row, Sequence[str]]]:
        for c in self._file.cards(attempt):
            yield (self._name(c.judge), self._name(c.target), c.confidence, self._reason(c.reason)), (c.target,)

    def _clip_votes(self, attempt: Attempt) -> Iterator[tuple[Row, Sequence[str]]]:
        for v in self._file.clip_votes(attempt):
            clip = (self._name(v.viewer), self._name(v.target), self._kinds[v.target], v.start, v.length)
            yield (*clip, *self._verdict(v.target, v.says_human), v.confidence, self._reason(v.reason)), (v.target,)

    def _frags(self, attempt: Attempt) -> Iterator[tuple[Row, Sequence[str | None]]]:
        for f in self._file.frags(attempt):
            yield (
                (round(f.t, _DECIMALS), self._name(f.killer), self._name(f.victim), inert(f.cause)),
                (f.killer, f.victim),
            )

    def _penalties(self, attempt: Attempt) -> Iterator[tuple[Row, Sequence[str]]]:
        for p in self._file.penalties(attempt):
            row = (round(p.t, _DECIMALS), self._name(p.judge), self._name(p.target), int(p.right), int(p.fatal))
            yield row, (p.judge, p.target)

    def _faults(self) -> Iterator[Row]:
        """Also those between rounds, and those of attempts that were set aside, since they may say why."""
        yield "round", "t", "player", "fault", "detail", "scored", *_MARKS
        for attempt in (*self._file.attempts, None):
            number, cut_short = (attempt.round, not attempt.finished) if attempt else (None, False)
            scored = attempt is None or attempt in self._file.rounds
            for f in self._file.faults(attempt):
                what = (self._name(f.player), inert(f.kind), self._reason(f.detail))
                marks = (self._synthetic([f.player]), int(cut_short), self._not_fully_blind)
                yield number, round(f.t, _DECIMALS) if attempt else None, *what, int(scored), *marks

    def _samples(self, attempt: Attempt) -> Iterator[tuple[Row, Sequence[str]]]:
        for observer, s in self._file.samples(attempt):
            t, distance, approach, interval = (round(x, _DECIMALS) for x in (s.t, s.distance, s.approach, s.interval))
            who = (self._name(observer), self._name(s.opponent), self._kinds[s.opponent])
            yield (*who, t, distance, inert(s.weapon), approach, interval), (observer, s.opponent)

    def _track(self, name: str, attempt: Attempt) -> Iterator[tuple[Row, Sequence[str | None]]]:
        # Seat -1 is nobody.
        seats = [*self._kinds, None]
        for chunk in self._file.track(attempt, name):
            players = [seats[seat] for seat in chunk["player"].tolist()]
            numbers = [_numbers(chunk[column]) for column in _track_columns(name)[1:]]
            yield from zip(zip(map(self._name, players), *numbers, strict=True), zip(players), strict=True)


def _track_columns(name: str) -> list[str]:
    return ["player", *(column for column in TRACKS[name].names or () if column != "player")]


def _numbers(column: NDArray[Any]) -> list[float]:
    return (column.astype(np.float64).round(_DECIMALS) if column.dtype.kind == "f" else column).tolist()


def _share(player: Standing, figure: Figure) -> Row:
    share = player.share_as_json(figure)
    return [share[column] for column in _SHARE_COLUMNS] if share else (0, 0, None, None)
