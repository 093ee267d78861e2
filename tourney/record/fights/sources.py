"""Matches, from fight recordings, tournament files and the tables that `tourney export` writes."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path

from judging.fights.fighters import Fights, fights_in
from judging.fights.match import Match
from judging.votes import Kind
from tourney.errors import InputError
from tourney.record.fights.recordings import read_fight_recording
from tourney.record.fights.rounds import matches_of_rounds
from tourney.record.round_tracks import files_in, has_rounds

_CSV_FILES = "fight recordings (.csv or .csv.gz)"


def read_matches(paths: Iterable[Path], kinds: bool = True) -> Iterator[Match]:
    """One for each fight recording and for each round, read as they are needed. A copy of an earlier one is skipped.

    A folder stands for the recordings and the tournament files in it, or for the export that it holds. Without
    `kinds`, nothing says who is human.
    """
    seen: set[bytes] = set()
    for path in files_in(paths, _CSV_FILES):
        for match in matches_of_rounds(path, kinds) if has_rounds(path) else [read_fight_recording(path, kinds)]:
            if match.fingerprint not in seen:
                seen.add(match.fingerprint)
                yield match


def read_sides(files: Sequence[Path], people: Sequence[Path]) -> tuple[list[Fights], list[Fights]]:
    """For the fight test: everyone's fights in `files`, and in `people` those of all who may be human."""
    read = cache(lambda path: fights_in(read_matches([path])))
    sides = [files_in(paths, _CSV_FILES) for paths in (files, people)]
    ours, theirs = ([each for path in side for each in read(path)] for side in sides)
    if not ours:
        raise InputError(f"no play is recorded in {', '.join(map(str, files))}")
    if humans := [each for each in theirs if each.maybe_human]:
        return ours, humans
    synthetic = any(each.kind is Kind.STAND_IN for each in theirs)
    why = ": stand-ins are synthetic, and do not count as people" if synthetic else ""
    raise InputError(f"no person's play is recorded in {', '.join(map(str, people)) or 'no files'}{why}")
