"""Results that people judged on a stock server are marked wherever they appear."""

import csv
import json

import pytest

from judging.votes import Kind, Rules
from tourney.report.document import NOT_FULLY_BLIND

SERVER = {"server": "localhost"}


@pytest.mark.parametrize(
    ("made_with", "marked"),
    [
        ({"judge": Kind.HUMAN, "settings": SERVER}, True),
        ({"judge": Kind.HUMAN, "settings": {"server": None, "ut2004": "UT2004"}}, True),
        ({"judge": Kind.HUMAN, "settings": {"server": None, "ut2004": None}}, False),
        ({"judge": Kind.HUMAN, "settings": SERVER, "rules": Rules.DEATHMATCH}, False),
        ({"judge": Kind.HUMAN, "settings": SERVER | {"botprize_mod": True}}, False),
        ({"judge": Kind.STAND_IN, "settings": SERVER}, False),
    ],
)
def test_scores_and_exports_are_marked_if_people_judged_there(tourney, record, tmp_path, made_with, marked):
    path = record(**made_with)
    assert json.loads(tourney("score", path, "--json")[1])["not_fully_blind"] is marked
    said = tourney("score", path)[1]
    assert ("NOT FULLY BLIND" in said, "Humanness (not fully blind)" in said) == (marked, marked)
    assert ("NOT FULLY BLIND" in tourney("export", path, "--out", tmp_path / "out")[1]) is marked
    tables = (csv.DictReader(file.read_text("utf-8").splitlines()) for file in (tmp_path / "out").glob("*.csv"))
    assert {row["not_fully_blind"] for table in tables for row in table} == {str(int(marked))}


def test_one_such_file_marks_the_pool_and_is_named(tourney, record):
    blind, stock = record("a.db", judge=Kind.HUMAN), record("b.db", judge=Kind.HUMAN, seed=20, settings=SERVER)
    _, output, errors = tourney("score", blind, stock, "--json")
    results = json.loads(output)
    assert (results["not_fully_blind"], results["first_person"]["not_fully_blind"]) == (True, True)
    assert ("b.db: it was played on a stock server" in errors, "a.db" in errors) == (True, False)


def test_the_report_marks_its_page_and_every_exported_file(tourney, record, tmp_path):
    path, page, out = record(judge=Kind.HUMAN, settings=SERVER), tmp_path / "page.html", tmp_path / "out"
    assert "NOT FULLY BLIND" in tourney("report", path, "--out", page, "--export", out)[1]
    assert f'<p class="banner"><b>{NOT_FULLY_BLIND}' in page.read_text("utf-8")
    assert {file.suffix for file in out.iterdir()} == {".csv", ".tex", ".svg"}
    for file in out.iterdir():
        text = file.read_text("utf-8")
        if file.suffix == ".csv":
            assert {(row["synthetic"], row["not_fully_blind"]) for row in csv.DictReader(text.splitlines())} == {
                ("0", "1")
            }
        elif file.name != "tables.tex":
            assert NOT_FULLY_BLIND in text
