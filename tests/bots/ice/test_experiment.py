import json
import re
from pathlib import Path

import pytest
from rich.console import Console

from judging.standings import Results, Share, Standing
from judging.votes import Kind, Rules
from tests.support.released_files import released
from tourney.record.reader import TournamentReader
from tourney.record.writer import TournamentWriter
from tourney_bots.ice.lab import experiment
from tourney_bots.ice.lab.paper_tables import print_beside_the_paper

SHORT = "ice", "experiment", "--minutes", 0.2, "--maps", "Hollow", "--seed", 1


@pytest.fixture
def settings_of(tourney, monkeypatch):
    """Stops short of play."""

    def settings_of(*flags):
        found = []
        monkeypatch.setattr(experiment, "play_at_the_terminal", lambda prepare, *_: prepare() and 0)
        monkeypatch.setattr(experiment, "new_tournament", lambda settings, _: found.append(settings))
        assert tourney("ice", "experiment", *flags)[0] == 0
        return found[0]

    return settings_of


@pytest.mark.parametrize(("flags", "seats"), [((), (0, 4)), (["--humans"], (4, 0)), (("--humans", 2), (2, 0))])
def test_it_is_six_rounds_of_ten_minutes_with_people_or_stand_ins(settings_of, flags, seats):
    settings = settings_of(*flags)
    assert (settings.rules, settings.rounds, settings.minutes, len(set(settings.maps))) == (Rules.CEC2011, 6, 10, 6)
    assert (settings.humans, settings.stand_ins) == seats


def test_a_rehearsal_is_marked_and_goes_on_from_its_file_to_the_same_tables(tourney):
    status, said = tourney(*SHORT, "--rounds", 2, "--out", "t.db")
    tables = said[said.index("t.db: 2 finished") : said.index("Seed 1.")]
    assert status == 0
    for part in ("Table II, humanness (rehearsal)", "Table III, accuracy (rehearsal)", "Synthetic stand-ins"):
        assert part in tables
    assert re.search(r"ice-cig2010 [^A-Z]+ ICE-CIG2010 46%.*native-skill5 [^A-Z]+ Epic 5 100%", tables)
    assert "cig2010" not in tables.partition("Table III")[2]
    assert tourney("ice", "experiment", "t.db") == (0, tables.strip())
    whole = json.loads(tourney("ice", "experiment", "t.db", "--json")[1])
    with TournamentReader("t.db") as file:
        assert [fault for each in file.rounds for fault in file.faults(each)] == []
        assert [player.options.get("last_seconds") for player in file.players[:3]] == [0, None, 0]

    assert tourney(*SHORT, "--rounds", 1, "--out", "half.db")[0] == 0
    with TournamentWriter.reopen(Path("half.db")) as file:
        file.change_settings({"rounds": 2})
    assert "--rounds is for a new experiment" in tourney("ice", "experiment", "half.db", "--rounds", 3)[1]
    assert "half.db: 2 finished rounds" in tourney("ice", "experiment", "half.db")[1]
    assert json.loads(tourney("ice", "experiment", "half.db", "--json")[1])["players"] == whole["players"]


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [
        (("--humans", 1, 2), "one number"),
        (("--humans", 17), "from 0 to 16"),
        (("--port", 8000), "does nothing without humans"),
        (("--same", "ice"), "does nothing without the file"),
        (("--library", "nowhere"), "does not exist"),
        (("gone.db",), "gone.db"),
    ],
)
def test_what_cannot_work_is_refused(tourney, flags, complaint):
    status, said = tourney("ice", "experiment", *flags)
    assert (status, complaint in said) == (2, True)


def test_another_tournaments_file_is_refused(tourney, tmp_path):
    status, said = tourney("ice", "experiment", released("rehearsal", tmp_path))
    assert (status, "is not from `tourney ice experiment`" in said) == (2, True)


def test_people_are_set_beside_the_papers_by_rank(capsys):
    people = [
        Standing("[b]Ann", Kind.HUMAN, humanness=Share(1, 4), accuracy=Share(3, 4)),
        Standing("Bo", Kind.HUMAN, humanness=Share(2, 4)),
    ]
    ice = Standing("ice", Kind.BOT, humanness=Share(1, 2), accuracy=Share(2, 5))
    print_beside_the_paper(Results(Rules.CEC2011, 6, "t.db", (ice, *people)), Console())
    said = " ".join(capsys.readouterr().out.split())
    second, third = said.split("Table III")
    for part in ("ice 50.0% – 1/2 ICE-CIG2011 48%", "Bo 50.0% – 2/4 H3 75% [b]Ann 25.0% – 1/4 H4 75% H2 61% H1 56%"):
        assert part in second
    for part in ("ice 40.0% – 2/5 ICE-CIG2011 56%", "[b]Ann 75.0% – 3/4 H2 73% Bo – – 0 H1 66% H3 51% H4 51%"):
        assert part in third
    assert "rehearsal" not in said.lower()
