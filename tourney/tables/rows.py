"""The rows of one tournament's tables."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from judging.standings import Figure, Standing
from judging.votes import Kind, Tag, humans
from tourney.arena.maps.file import parse_map
from tourney.errors import InputError
from tourney.gamedata.weapons import Weapon
from tourney.record.export import Row
from tourney.record.facts import Attempt
from tourney.record.privacy.pseudonyms import NameRemover
from tourney.record.reader import TournamentReader
from tourney.tracks import TRACKS

# A row of one round, and the players that it is about.
RoundRows = Callable[[Attempt], Iterable[tuple[Row, Sequence[str | None]]]]
# Gives the cell for a text that a user may have chosen.
AsCell = Callable[[str | None], str | None]

_MARKS = ("tournament", "synthetic", "cut_short", "not_fully_blind")
_WEAPON_NAMES = {weapon.value: weapon.name.lower().replace("_", "-") for weapon in Weapon}
_TAG_COLUMNS = ("t", "judge", "judge_kind", "target", "target_kind", "says", "correct", "in_humanness")
_CLIP_COLUMNS = ("viewer", "target", "target_kind", "start", "length", "says", "correct", "confidence", "reason")
_SHARE_COLUMNS = ("count", "of", "low", "high")
_DECIMALS = 3


class TournamentRows:
    """Gives the rows of each table of one file, header first. `label` fills the column `tournament`."""

    def __init__(
        self, file: TournamentReader, label: str, new_names: Mapping[str, str], without_names: NameRemover, text: AsCell
    ) -> None:
        self._file, self._label, self._text = file, text(label), text
        self._new_names, self._without_names = new_names, without_names
        self.results = file.results()
        self._kinds = self.results.kinds
        self._humans = humans(self._kinds)
        self._rehearsal, self._not_fully_blind = self.results.rehearsal, int(self.results.not_fully_blind)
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
            "poses": self._by_round((*_track_columns("poses"), "weapon_name"), partial(self._track, "poses")),
            "shots": self._by_round((*_track_columns("shots"), "weapon_name"), partial(self._track, "shots")),
            "hits": self._by_round(("t", "victim", "attacker", "weapon_name", "damage"), self._hits),
            "pickups": self._by_round(("t", "player", "item"), self._pickups),
        }

    def _name(self, name: str | None) -> str | None:
        return self._text(self._new_names.get(name or "", name))

    def _reason(self, text: str) -> str | None:
        return self._text(self._without_names(" ".join(text.split())))

    def _synthetic(self, names: Iterable[str | None]) -> int:
        return int(self._rehearsal or not self._stand_ins.isdisjoint(names))

    def _players(self) -> Iterator[Row]:
        shares = [f"{figure}_{part}" for figure in ("humanness", "accuracy") for part in _SHARE_COLUMNS]
        yield "name", "kind", "program", "frags", "deaths", "score", *shares, *_MARKS
        for player, s in zip(self._file.players, self.results.players, strict=True):
            figures = (s.frags, s.deaths, s.score, *_share(s, "humanness"), *_share(s, "accuracy"))
            marks = (self._label, self._synthetic([s.name]), int(self.results.cut_short), self._not_fully_blind)
            yield self._name(s.name), s.kind, self._text(player.program), *figures, *marks

    def _by_round(self, columns: Sequence[str], rows: RoundRows) -> Iterator[Row]:
        yield "round", *columns, *_MARKS
        for attempt in self._file.rounds:
            cut_short = int(not attempt.finished)
            for row, names in rows(attempt):
                yield attempt.round, *row, self._label, self._synthetic(names), cut_short, self._not_fully_blind

    def _round(self, attempt: Attempt) -> Iterator[tuple[Row, Sequence[str]]]:
        yield (self._text(attempt.map_name), attempt.seed, attempt.played), ()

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
                (round(f.t, _DECIMALS), self._name(f.killer), self._name(f.victim), self._text(f.cause)),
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
                what = (self._name(f.player), self._text(f.kind), self._reason(f.detail))
                marks = (self._label, self._synthetic([f.player]), int(cut_short), self._not_fully_blind)
                yield number, round(f.t, _DECIMALS) if attempt else None, *what, int(scored), *marks

    def _samples(self, attempt: Attempt) -> Iterator[tuple[Row, Sequence[str]]]:
        for observer, s in self._file.samples(attempt):
            t, distance, approach, interval = (round(x, _DECIMALS) for x in (s.t, s.distance, s.approach, s.interval))
            who = (self._name(observer), self._name(s.opponent), self._kinds[s.opponent])
            yield (*who, t, distance, self._text(s.weapon), approach, interval), (observer, s.opponent)

    def _track(self, name: str, attempt: Attempt) -> Iterator[tuple[Row, Sequence[str | None]]]:
        for chunk in self._file.track(attempt, name):
            players = self._seated(chunk["player"])
            numbers = [_numbers(chunk[column]) for column in _track_columns(name)[1:]]
            weapons = map(_WEAPON_NAMES.get, chunk["weapon"].tolist())
            yield from zip(zip(map(self._name, players), *numbers, weapons, strict=True), zip(players), strict=True)

    def _hits(self, attempt: Attempt) -> Iterator[tuple[Row, Sequence[str | None]]]:
        for chunk in self._file.track(attempt, "hits"):
            pairs = zip(self._seated(chunk["victim"]), self._seated(chunk["attacker"]), strict=True)
            for pair, (t, weapon, damage) in zip(pairs, chunk[["t", "weapon", "damage"]].tolist(), strict=True):
                yield (round(t, _DECIMALS), *map(self._name, pair), _WEAPON_NAMES.get(weapon), damage), pair

    def _pickups(self, attempt: Attempt) -> Iterator[tuple[Row, Sequence[str | None]]]:
        chunks = list(self._file.track(attempt, "pickups"))
        if not chunks:
            return
        level = parse_map(self._file.map_text(attempt), f"{self._file.path}, round {attempt.round}")
        items = {-1: "dropped-weapon"} | {index: item.kind for index, item in enumerate(level.items)}
        for chunk in chunks:
            for player, (t, item) in zip(self._seated(chunk["player"]), chunk[["t", "item"]].tolist(), strict=True):
                if item not in items:
                    raise InputError(f"{self._file.path} is damaged: a pickup is of an item that the map lacks")
                yield (round(t, _DECIMALS), self._name(player), items[item]), (player,)

    def _seated(self, seats: NDArray[Any]) -> list[str | None]:
        names = [*self._kinds, None]  # seat -1 is nobody
        return [names[seat] for seat in seats.tolist()]


def _track_columns(name: str) -> list[str]:
    return ["player", *(column for column in TRACKS[name].names or () if column != "player")]


def _numbers(column: NDArray[Any]) -> list[float]:
    return (column.astype(np.float64).round(_DECIMALS) if column.dtype.kind == "f" else column).tolist()


def _share(player: Standing, figure: Figure) -> Row:
    share = player.share_as_json(figure)
    return [share[column] for column in _SHARE_COLUMNS] if share else (0, 0, None, None)
