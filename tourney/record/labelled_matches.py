"""Matches with who each of their players is, for fitting the conduct judge to recordings."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from judging.conduct.people_fitting import Known, Labelled
from judging.names import plain_name
from judging.votes import Kind
from tourney.errors import InputError
from tourney.record.fact_reader import FactReader, is_database
from tourney.record.fights.sources import read_matches
from tourney.record.known_players import identify
from tourney.record.round_tracks import files_in

# A recording does not say which program a bot runs, and copies of one must never be held out from each other.
RECORDED_BOTS = Known(False, "the bots in recordings")


def read_labelled(paths: Sequence[Path]) -> Iterator[Labelled]:
    """A person is known by name, and a bot by its program. Synthetic stand-ins are neither, and are left out."""
    seen: set[bytes] = set()
    for path in files_in(paths, "fight recordings (.csv or .csv.gz)"):
        programs = _programs(path) if is_database(path) else {}
        for match in read_matches([path]):
            if all(track.kind is None for track in match.tracks):
                raise InputError(f"{path} does not say who is human: give it the column kind")
            known = {
                track.player: Known(True, plain_name(track.player))
                if track.kind is Kind.HUMAN
                else programs.get(track.player, RECORDED_BOTS)
                for track in match.tracks
                if track.kind not in (None, Kind.STAND_IN)
            }
            if match.fingerprint not in seen:
                seen.add(match.fingerprint)
                yield match, known


def _programs(path: Path) -> dict[str, Known]:
    with FactReader(path) as file:
        return {name: Known(False, program) for name, (program, _) in identify(file.players, file.seed).items()}
