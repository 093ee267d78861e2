import csv

import numpy as np
import pytest

from tourney.record.facts import Card
from tourney.record.known_players import lab_folder, read_library
from tourney.record.reader import TournamentReader


def test_an_anonymised_export_has_the_same_figures_and_no_persons_name(tourney, evening, tmp_path):
    assert tourney("export", evening, "--out", tmp_path / "plain")[0] == 0
    assert tourney("export", evening, "--out", tmp_path / "anonymous", "--anonymise")[0] == 0

    for plain in (tmp_path / "plain").iterdir():
        expected = plain.read_text("utf-8").replace("evening.db", "tournament-1")
        for spelling in ("Zoë Quill", "ZOË QUILL", "zoë quill"):
            expected = expected.replace(spelling, "person-1")
        for name, number in (("Bo,", 2), ("Cy,", 3), ("Di,", 4)):
            expected = expected.replace(name, f"person-{number},")
        assert (tmp_path / "anonymous" / plain.name).read_text("utf-8") == expected
    cards = list(csv.reader((tmp_path / "anonymous" / "cards.csv").read_text("utf-8").splitlines()))
    assert [row[1:5] for row in cards[1:]] == [
        ["person-2", "ice", "4", "moved like person-1, but Bony"],
        ["person-1", "person-2", "", "'=hesitated"],
    ]


def test_a_forgotten_person_leaves_no_trace_and_the_others_keep_their_own(tourney, evening):
    assert tourney("judge", "add", evening)[0] == 0

    status, out, _ = tourney("forget", " zoë  QUILL", evening)

    assert (status, "removed 1 play log " in out) == (0, True)
    for path in (evening, *lab_folder().iterdir()):
        assert b"quill" not in path.read_bytes().lower()
    assert list(evening.parent.iterdir()) == [evening]
    assert {log.player for log in read_library(None, starter=False).logs} == {"ice", "Bo", "Cy"}
    with TournamentReader(evening) as file:
        assert [(p.name, p.frags, p.humanness.of) for p in file.results().players] == [
            ("ice", 2, 2),
            ("Bo", 2, 1),
            ("Cy", 2, 1),
        ]
        for attempt in file.attempts:
            poses, hits = (np.concatenate(list(file.track(attempt, name))) for name in ("poses", "hits"))
            assert poses[["player", "x"]].tolist() == [(0, 0), (1, 2), (2, 3)]
            assert hits[["victim", "attacker"]].tolist() == [(2, -1)]
        assert file.cards(attempt) == [Card("Bo", "ice", 4, "moved like someone, but Bony")]
        assert [vote.viewer for vote in file.clip_votes(attempt)] == ["Di"]


@pytest.mark.parametrize(
    ("name", "message"), [("Zoe Quil", "Nearest: 'zoë quill'|Nearest: 'Zoë Quill'"), ("ICE", "only a person")]
)
def test_forgetting_a_stranger_or_a_bot_changes_nothing(tourney, evening, name, message):
    before = evening.read_bytes()
    status, _, err = tourney("forget", name, evening)
    assert (status, any(part in err for part in message.split("|")), evening.read_bytes()) == (2, True, before)


def test_one_bad_file_leaves_the_others_as_they_were(tourney, evening, tmp_path):
    before = evening.read_bytes()
    assert tourney("forget", "Bo", evening, tmp_path / "missing.db")[0] == 2
    assert evening.read_bytes() == before
