"""Pooled standings are ranked by score per minute, so that playing more gains nothing."""

import csv
import json

import pytest

from judging.votes import Kind, Rules
from tourney.record.facts import Frag, PlayerRecord
from tourney.record.writer import TournamentWriter

MINUTE = 66  # game seconds


def heat(path, bot, rounds, frags, minutes=1, ended=True):
    """`bot` frags `target` so often in each round. `spare` has a seat, and never plays."""
    players = [PlayerRecord(name, Kind.BOT) for name in (bot, "target", "spare")]
    with TournamentWriter(path, rules=Rules.DEATHMATCH, seed=1, settings={}, players=players) as file:
        for number in range(1, rounds + 1):
            file.begin_round(number, map_name="DM-A", map_text="", seed=number, aliases={bot: "A", "target": "B"})
            for frag in range(1, frags + 1):
                file.add(Frag(minutes * MINUTE * frag / frags, bot, "target", "Rocket"))
            if ended:
                file.end_round(played=minutes * MINUTE, finished=True, learned={})
    return path


@pytest.fixture
def heats(tmp_path):
    return [
        heat(tmp_path / "a.db", "often", rounds=4, frags=2),
        heat(tmp_path / "b.db", "long", rounds=1, frags=10, minutes=10),
        heat(tmp_path / "c.db", "best", rounds=1, frags=3, ended=False),
    ]


def test_the_best_rate_wins_and_not_the_most_rounds_or_the_longest(tourney, heats):
    players = json.loads(tourney("score", *heats, "--json")[1])["players"]
    assert {p["name"]: (p["score"], p["rounds"], p["score_per_minute"]) for p in players} == {
        "often": (8, 4, 2),
        "long": (10, 1, 1),
        "best": (3, 1, 3),
        "target": (0, 6, 0),
        "spare": (0, 0, None),
    }
    rows = [" ".join(line.split()) for line in tourney("score", *heats)[1].splitlines()]
    first = rows.index("1 best bot 3.00 1 3 3 0")
    assert rows[first + 1 : first + 3] == ["2 often bot 2.00 4 8 8 0", "3 long bot 1.00 1 10 10 0"]
    assert rows[first + 4].startswith("5 spare")
    assert "Per minute" not in tourney("score", heats[0])[1]


def test_the_report_ranks_in_the_same_way(tourney, heats, tmp_path):
    assert tourney("report", *heats, "--out", tmp_path / "page.html", "--export", tmp_path / "out")[0] == 0
    assert "score per minute played, 3.00, went to <bdi>best</bdi>" in (tmp_path / "page.html").read_text("utf-8")
    rows = csv.DictReader((tmp_path / "out" / "frags.csv").read_text("utf-8").splitlines())
    assert [f"{row['rank']} {row['name']} {row['rounds']}" for row in rows][:3] == ["1 best 1", "2 often 4", "3 long 1"]
