"""`tourney study new` and `status`, and `export` and `forget` on a study."""

import csv
import io
import shutil
import sqlite3
from contextlib import closing

import pytest

from judging.votes import Kind
from tests.support.paths import SAMPLES
from tests.support.studies import write_design, write_play, write_study
from tourney.cli import main
from tourney.record.study.dealing import planned_clips
from tourney.record.study.design import Design, load_design
from tourney.record.study.panel_ids import read_ids
from tourney.record.study.reader import Study


@pytest.fixture
def tourney(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: (main(list(map(str, arguments))), "".join(capsys.readouterr()))


@pytest.fixture
def path(tmp_path):
    return write_study(tmp_path, people=4, dropouts=1, inattentive=1, pairs=2, participants=5)


def table(path):
    return list(csv.DictReader(io.StringIO(path.read_text(encoding="utf-8"))))


def test_a_new_design_works_as_it_is_has_every_setting_and_overwrites_nothing(tourney, tmp_path):
    write_play(tmp_path / "play.db")
    status, said = tourney("study", "new", "play.db", "--out", path := tmp_path / "my lab/study.toml")
    assert (status, "It studies rex, fido." in said) == (0, True)
    design = load_design(path)
    assert (design.tournaments, design.clip_seconds, design.clips) == (("../play.db",), 30, 6)
    assert {clip.target for clip in planned_clips(Study(path))} == {"rex", "fido", "Ann Lee", "Bo"}
    fields = [*Design.__match_args__, *design.panel.__match_args__, *design.exclude.__match_args__]
    assert [name for name in fields if f"\n{name} = " not in path.read_text()] == ["panel", "exclude", "questions"]
    assert "already exists" in tourney("study", "new", "play.db", "--out", path)[1]
    assert "0 of 48 places filled" in tourney("study", "status", path)[1]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "name the tournament files"),
        (["play.db", "--players", "rax"], "Nearest: 'rex'"),
        (["play.db", "--out", "study.txt"], "must end in .toml"),
        (["play.db", "--clip-seconds", "200"], "nobody has a clip of 200 seconds"),
        (["play.db", "play.db"], "the same tournament"),
        (["bots.db"], "no person played"),
    ],
)
def test_a_design_that_could_not_work_is_not_written(tourney, tmp_path, arguments, cause):
    write_play(tmp_path / "play.db"), write_play(tmp_path / "bots.db", {"rex": Kind.BOT})
    status, said = tourney("study", "new", *arguments)
    assert (status, cause in said, sorted(each.name for each in tmp_path.iterdir())) == (
        2,
        True,
        ["bots.db", "play.db"],
    )


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"clip_second": 5}, "Nearest: 'clip_seconds'"),
        ({"version": 2}, "upgrade tourney"),
        ({"clips": 0}, "nothing to judge"),
        ({"clips": 100}, "each participant is to see 25"),
        ({"players": ["Bo"]}, "no bot to study"),
        ({"consent": "missing.md"}, "cannot read"),
        ({"participants": 0}, "participants must be 1 to"),
        ({"panel": {"completion_url": "javascript:go()"}}, "starts with https://"),
        ({"exclude": {"answers": [{"question": "experience", "answer": "Nevr"}]}}, "Nearest: 'Never'"),
    ],
)
def test_a_faulty_design_is_refused_with_its_cause(tourney, tmp_path, settings, cause):
    status, said = tourney("study", "serve", write_design(tmp_path, **settings))
    assert (status, cause in said, list(tmp_path.glob("study.*.db*"))) == (2, True, [])


def test_status_shows_progress_and_lists_ids_only_when_asked(tourney, path):
    said = tourney("study", "status", path)[1]
    assert said.startswith("4 of 5 places filled.\n6 consented: 5 finished, 0 under way, 1 stopped.\n")
    assert ("1 who failed an attention check" in said, "tourney report" in said, "ID-OF" in said) == (True, True, False)
    finished, passed = (tourney("study", "status", path, "--ids", each)[1].split() for each in ("finished", "passed"))
    assert (finished[0], finished[1:]) == ("ID-OF-p-0002", passed)
    rows = list(csv.DictReader(io.StringIO(tourney("study", "status", path, "--ids", "all")[1])))
    assert [row["finished"] + row["passed_checks"] for row in rows] == ["00", "10"] + ["11"] * 4
    edited = tourney("study", "status", write_design(path.parent, pairs=2, participants=4))[1]
    assert ("It is full." in edited, "needs a restart" in edited, "needs a restart" in said) == (True, True, False)
    path.with_suffix(".private.db").unlink()
    assert [tourney("study", "status", path, *flags)[0] for flags in ([], ["--ids", "passed"])] == [0, 2]


def test_an_export_has_every_vote_and_marks_the_excluded_and_has_no_id(tourney, path, tmp_path):
    assert tourney("export", path, "--out", "tables", "--anonymise")[0] == 0
    alone, pairs = (table(tmp_path / f"tables/{name}_votes.csv") for name in ("clip", "pair"))
    assert len(alone) + len(pairs) == len(Study(path).votes())
    assert {row["participant"] for row in alone if row["excluded"] == "1"} == {"p-0001", "p-0002"}
    assert all(int(row["correct"]) == (row["says"] == row["target_kind"]) for row in alone)
    assert all(int(row["correct"]) == (row[f"{row['says']}_target_kind"] == "human") for row in pairs)
    dictionary = (tmp_path / "tables/dictionary.md").read_text()
    assert all(f"| `{column}` |" in dictionary for column in (*alone[0], *pairs[0]))
    everything = "".join(each.read_text() for each in (tmp_path / "tables").iterdir())
    assert ("ID-OF" in everything, "Ann Lee" in everything, "person-1" in everything) == (False, False, True)


@pytest.mark.parametrize("name", ["id-of-P-0003", "p-0003"])
def test_a_participant_is_forgotten_by_id_or_pseudonym_without_trace(tourney, path, name):
    others = [vote for vote in Study(path).votes() if vote.participant != "p-0003"]
    assert tourney("forget", name, path)[0] == 0
    assert Study(path).votes() == others
    assert [each.name for each in path.parent.iterdir() if b"p-0003" in each.read_bytes()] == []
    assert tourney("forget", name, path)[0] == 2


@pytest.mark.parametrize(
    "steps", [[["study.toml", "play.db"]], [["study.toml"], ["play.db"]], [["play.db"], ["study.toml"]]]
)
def test_forgetting_a_player_takes_the_votes_on_them_and_excludes_nobody(tourney, path, tmp_path, steps):
    before = Study(path)
    for files in steps:
        status, said = tourney("forget", "ann lee", *files)
        assert (status, "Run: tourney forget 'ann lee' play.db" in said) == (0, files == steps[0] == ["study.toml"])
        assert Study(path).votes() == [vote for vote in before.votes() if "Ann Lee" not in vote.players]
    assert (Study(path).excluded(), Study(path).notes) == (before.excluded(), [])
    assert [each.name for each in tmp_path.iterdir() if each.is_file() and b"Ann Lee" in each.read_bytes()] == []
    assert "only a person" in tourney("forget", "rex", path)[1]


def sample_study(version, folder):
    path = shutil.copytree(SAMPLES / f"study/version{version}", folder / "study") / "study.toml"
    with closing(sqlite3.connect(write_play(path.with_name("play.db")))) as db, db:  # the play that was judged
        db.execute("UPDATE tournament SET id = '39b7c370-ad45-4d68-bf3b-00d8f234c885'")
    return path


def test_a_study_of_version_2_has_the_number_who_were_forgotten(tourney, tmp_path):
    said = tourney("study", "status", sample_study(2, tmp_path))[1]
    assert "2 consented: 1 finished, 0 under way, 0 stopped, 1 had their data removed." in said


def test_a_study_of_version_1_still_opens(tmp_path):
    study = Study(path := sample_study(1, tmp_path))
    assert [(who.stage, who.device) for who in study.participants] == [("finished", "computer"), ("finished", "phone")]
    assert [vote.task for vote in study.votes()] == ["single", "single", "pair"] * 2
    assert (study.excluded(), study.changes) == ({}, [])
    assert [each.parameters["STUDY_ID"] for each in read_ids(path).values()] == ["study-1"] * 2
