"""Files that earlier releases wrote, and writing to a file that exists."""

import shutil
from pathlib import Path

import pytest

from tests.support.paths import SAMPLES
from tourney.errors import InputError
from tourney.record.editing import editing
from tourney.record.facts import Card, ClipVote
from tourney.record.reader import TournamentReader
from tourney.record.storage.schema import FORMAT_VERSION
from tourney.record.writer import TournamentWriter
from tourney.tracks import TRACKS

DATA = SAMPLES / "record"


def contents(path):
    with TournamentReader(path) as file:
        readers = (file.scored_facts, file.faults, file.learned, file.map_text, file.cards, file.clip_votes)
        return file.players, [
            (
                a,
                *(read(a) for read in readers),
                [*file.samples(a)],
                [c.tobytes() for t in TRACKS for c in file.track(a, t)],
            )
            for a in file.attempts
        ]


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_a_file_of_any_version_keeps_all_that_it_holds_when_it_is_written_to(tmp_path, version):
    path = Path(shutil.copy(DATA / f"version{version}.db", tmp_path))
    before = contents(path)
    with TournamentWriter.reopen(path) as file:
        assert contents(path) == before
        file.add_card(Card("ice", "ice", 1, "new"))
    with TournamentReader(path) as file:
        assert (file.version, file.cards(file.attempts[-1])[-1].reason) == (FORMAT_VERSION, "new")
    assert list(tmp_path.iterdir()) == [path]


def test_version_2_reads_as_it_was_written(evening):
    assert contents(DATA / "version2.db") == contents(evening)
    with TournamentReader(DATA / "version2.db") as file:
        spoiled, scored = file.attempts
        assert (spoiled.spoiled, file.rounds, file.merged_judges(scored)) == (True, [scored], {"Cy": "mod.csv"})
        assert file.clip_votes(scored)[0] == ClipVote("zoë quill", "Bo", 1, 30, True, 5, "looked around")


def test_a_spoiled_rounds_votes_are_scored_only_when_asked_for(evening):
    for spoiled, votes in ((False, 3), (True, 6)):
        with TournamentReader(evening, spoiled=spoiled) as file:
            assert file.results().players[0].humanness.of == votes


def test_one_file_cannot_be_written_by_two_under_any_name(evening, tmp_path):
    (tmp_path / "link.db").symlink_to(evening)
    with editing(evening), pytest.raises(InputError, match="another tourney"):
        TournamentWriter.reopen(tmp_path / "link.db")
    TournamentWriter.reopen(evening).close()
