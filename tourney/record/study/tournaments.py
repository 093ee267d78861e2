"""The tournament files of a study, which it only reads: who played in them, and under what name each is reported."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import attrs

from judging.names import plain_name
from judging.votes import Kind, humans, is_rehearsal
from tourney.errors import InputError, unknown
from tourney.record.analysis.player_names import pooled_names
from tourney.record.analysis.sources import ScoredFile, tournament_source
from tourney.record.clips import Clip, find_clips
from tourney.record.fact_reader import FactReader
from tourney.record.reader import TournamentReader
from tourney.record.study.design import Design, named_file


@attrs.frozen
class Tournament:
    """One file. `players` gives the reported name for each name in it, in seat order, and `rounds` is by attempt."""

    path: Path
    players: dict[str, str]
    rounds: dict[int, int]


class Tournaments:
    """Tournament files, by id. Names are pooled as `tourney score` pools them, and `kinds` goes by those."""

    def __init__(self, paths: Sequence[Path]) -> None:
        found: dict[str, tuple[ScoredFile, dict[int, int]]] = {}
        for path in paths:
            with FactReader(path) as file:
                if file.id in found:
                    raise InputError(f"{path} is the same tournament as {found[file.id][0].path}")
                found[file.id] = tournament_source(file), {attempt.key: attempt.round for attempt in file.attempts}
        self.files: dict[str, Tournament] = {}
        self.kinds: dict[str, Kind] = {}
        pooled = pooled_names([source.versions for source, _ in found.values()], ())
        for (identity, (source, rounds)), names in zip(found.items(), pooled, strict=True):
            self.files[identity] = Tournament(source.path, names, rounds)
            for name, kind in source.results.kinds.items():
                if (earlier := self.kinds.setdefault(names[name], kind)) is not kind:
                    raise InputError(f"{name!r} is a {kind} in {source.path}, but a {earlier} in an earlier file")
        self.rehearsal, self.humans = is_rehearsal(self.kinds), set(humans(self.kinds))

    @classmethod
    def of(cls, design_path: Path, design: Design) -> "Tournaments":
        return cls([named_file(design_path, name) for name in design.tournaments])

    def player(self, clip: Clip) -> str:
        return self.files[clip.tournament].players[clip.target]

    def has(self, clip: Clip) -> bool:
        """False once its player has been forgotten."""
        file = self.files[clip.tournament]
        return clip.target in file.players and clip.attempt in file.rounds

    def clips(self, length: float) -> dict[str, list[Clip]]:
        """Every player's clips of that many game seconds."""
        clips: dict[str, list[Clip]] = {name: [] for name in self.kinds}
        for tournament in self.files.values():
            with TournamentReader(tournament.path) as file:
                for clip in find_clips(file, length):
                    clips[self.player(clip)].append(clip)
        return clips

    def cast(self, players: Iterable[str]) -> tuple[list[str], list[str]]:
        """The bots among a design's `players`, and the people to compare them with: those it names, or else all."""
        spelling, named = {plain_name(name): name for name in self.kinds}, []
        for name in players:
            if plain_name(name) not in spelling:
                raise unknown("player", name, self.kinds)
            named.append(spelling[plain_name(name)])
        people = [name for name in self.kinds if name in self.humans]
        bots = [name for name in dict.fromkeys(named) if name not in self.humans]
        return bots, [name for name in people if name in named] or people
