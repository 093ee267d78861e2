import csv
import sqlite3
from contextlib import closing

import pytest

from judging.votes import Kind
from tourney.record.facts import Fault, PlayerRecord
from tourney.record.writer import TournamentWriter


@pytest.fixture
def export(tourney, tmp_path):
    def run(path):
        assert tourney("export", path, "--out", tmp_path / "out")[0] == 0
        files = (tmp_path / "out").glob("*.csv")
        return {file.stem: list(csv.DictReader(file.read_text("utf-8").splitlines())) for file in files}

    return run


def columns(rows, names):
    return [",".join(row[name] for name in names.split()) for row in rows]


def test_the_tables_hold_what_was_recorded(export, record):
    tables = export(record())
    assert len(tables["tags"]) == 4
    assert columns(tables["votes"], "round t judge target says correct in_humanness") == [
        "1,4.0,ann,ice,human,0,1",
        "2,4.0,ann,ice,bot,1,1",
    ]
    assert columns(tables["frags"], "killer victim")[:2] == ["ice,ann", ",ice"]
    assert columns(tables["playlogs"], "observer opponent distance weapon approach")[0] == "ice,ann,700.0,flak,-25.5"
    assert list(tables["poses"][0])[:7] == ["round", "player", "t", "x", "y", "z", "yaw"]
    assert columns(tables["poses"], "round player t x yaw")[1:3] == ["1,ann,0.05,2.0,65535", "2,ice,0.05,-1.5,65535"]
    assert columns(tables["shots"], "round player") == ["1,ice", "2,ice"]
    assert columns(tables["players"], "name frags humanness_count humanness_of") == ["ice,2,1,2", "ann,0,0,0"]


def test_every_row_of_a_rehearsal_is_marked_and_so_is_a_round_cut_short(export, record):
    tables = export(record(finished=False))
    rows = [row for table in tables.values() for row in table]
    assert {row["synthetic"] for row in rows} == {"1"}
    assert {(row.get("round"), row["cut_short"]) for row in rows} == {("1", "0"), ("2", "1"), (None, "1")}


def test_with_a_person_seated_only_a_stand_ins_rows_are_synthetic_and_its_votes_make_no_humanness(export, record):
    tables = export(record(more=[PlayerRecord("eve", Kind.HUMAN)]))
    assert columns(tables["poses"], "player synthetic")[:2] == ["ice,0", "ann,1"]
    assert columns(tables["votes"], "synthetic in_humanness") == ["1,0", "1,0"]


def test_names_cannot_become_formulas(export, record):
    tables = export(record(bot="=1+1,\n"))
    cells = [cell for table in tables.values() for row in table for cell in row.values() if "1+1" in cell]
    assert set(cells) == {"'=1+1,?"}


def test_nothing_is_overwritten(tourney, record, tmp_path):
    path, mine = record(), tmp_path / "poses.csv"
    mine.write_text("mine")
    assert "poses.csv already exists" in tourney("export", path, "--out", tmp_path)[2]
    assert "cannot write to the folder" in tourney("export", path, "--out", mine)[2]
    assert (set(tmp_path.iterdir()), mine.read_text()) == ({path, mine}, "mine")


def test_damage_found_halfway_leaves_no_tables(tourney, record, tmp_path):
    path = record()
    with closing(sqlite3.connect(path)) as db:
        db.executescript("UPDATE tracks SET chunk = x'00' WHERE attempt = 2")
    assert "damaged" in tourney("export", path, "--out", tmp_path)[2]
    assert list(tmp_path.iterdir()) == [path]


def test_faults_are_exported_from_every_attempt_and_between_rounds_without_names(tourney, export, evening, tmp_path):
    with TournamentWriter.reopen(evening) as file:
        file.add(Fault(0, "ice", "crash", "=oops\n  near Zoë Quill"))
    assert columns(export(evening)["faults"], "round t player fault detail scored cut_short") == [
        "1,5.0,Zoë Quill,away,offline,0,1",
        "1,5.0,Zoë Quill,away,offline,1,0",
        ",,ice,crash,'=oops near Zoë Quill,1,0",
    ]
    assert tourney("export", evening, "--out", tmp_path / "anonymous", "--anonymise")[0] == 0
    rows = csv.DictReader((tmp_path / "anonymous" / "faults.csv").read_text("utf-8").splitlines())
    assert columns(rows, "player detail")[1:] == ["person-1,offline", "ice,'=oops near person-1"]
