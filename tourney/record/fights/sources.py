"""Matches, from fight recordings, tournament files and the tables that `tourney export` writes."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from judging.fights.match import Match
from tourney.record.fights.recordings import read_fight_recording
from tourney.record.fights.rounds import matches_of_rounds
from tourney.record.round_tracks import files_in, has_rounds


def read_matches(paths: Iterable[Path], kinds: bool = True) -> Iterator[Match]:
    """One for each fight recording and for each round, read as they are needed. A copy of an earlier one is skipped.

    A folder stands for the recordings and the tournament files in it, or for the export that it holds. Without
    `kinds`, nothing says who is human.
    """
    seen: set[bytes] = set()
    for path in files_in(paths, "fight recordings (.csv or .csv.gz)"):
        for match in matches_of_rounds(path, kinds) if has_rounds(path) else [read_fight_recording(path, kinds)]:
            if match.fingerprint not in seen:
                seen.add(match.fingerprint)
                yield match
