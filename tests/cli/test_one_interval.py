import csv
import json
import re

from tourney.cli import main
from tourney.record.reader import TournamentReader


def limits(rows, low="humanness_low", high="humanness_high"):
    return {row["name"]: (float(row[low]), float(row[high])) if row[low] else None for row in rows}


def table(path):
    return list(csv.DictReader(path.read_text("utf-8").splitlines()))


def test_every_output_gives_the_interval_that_allows_for_judges(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "120")
    assert (
        main(["run", "--seed", "1", "--rounds", "2", "--minutes", "1", "--bots", "hunter,advanced", "--out", "t.db"])
        == 0
    )
    final = capsys.readouterr().out.partition("Humanness")[2].partition("Judge accuracy")[0]
    assert main(["score", "t.db", "--json"]) == 0
    scored = json.loads(capsys.readouterr().out)
    assert (
        main(["export", "t.db", "--out", "tables"]) == main(["report", "t.db", "--out", "r.html", "--export", "r"]) == 0
    )

    panel = scored["first_person"]["players"]
    right = {p["name"]: p["humanness"] and (p["humanness"]["low"], p["humanness"]["high"]) for p in panel}
    assert sum(map(bool, right.values())) > 2
    shares = {p["name"]: p["humanness"] or {"low": None} for p in scored["players"]}
    assert {name: None if s["low"] is None else (s["low"], s["high"]) for name, s in shares.items()} == right
    assert limits(table(tmp_path / "tables/players.csv")) == limits(table(tmp_path / "r/humanness.csv")) == right
    assert "wilson" not in (tmp_path / "r/humanness.csv").read_text("utf-8")
    for name, interval in right.items():
        if interval:
            assert re.search(rf"{name} .* {interval[0] * 100:.1f}–{interval[1]:.1%}", final)
    with TournamentReader("t.db") as file:
        assert file.results().as_json() == scored
