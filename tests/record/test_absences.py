"""Votes on a person who was away are in no figure, and every output counts them."""

import csv
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from judging.votes import Kind, Rules, Tag
from tourney.record.analysis.analyse import analyse
from tourney.record.editing import editing
from tourney.record.facts import Absence, Away, Card, PlayerRecord
from tourney.record.reader import TournamentReader
from tourney.record.tally import Tally
from tourney.record.writer import TournamentWriter
from tourney.web.evening.reveal import truths
from tourney.web.replay.replay_routes import round_timeline

PLAYERS = [PlayerRecord("ice", Kind.BOT, "ice"), *(PlayerRecord(name, Kind.HUMAN) for name in ("Ann", "Bo", "Cy"))]
FACTS = [
    Tag(1, 5, "Ann", "Bo", True),
    Tag(1, 10, "Ann", "Bo", False),
    Tag(1, 11, "Ann", "Bo", False),
    Tag(1, 12, "Cy", "Bo", False),
    Tag(1, 13, "ice", "Bo", False),
    Tag(1, 14, "Ann", "ice", False),
    Tag(1, 20, "Cy", "Bo", True),
    Absence("Bo", 10, 20, Away.OFFLINE),
    Absence("Ann", 30, None, Away.HIDDEN),
    Tag(1, 40, "Bo", "Ann", False),
]


def write(path, facts=FACTS, rules=Rules.BOTPRIZE2012, seed=1):
    with TournamentWriter(path, rules=rules, seed=seed, settings={}, players=PLAYERS) as file:
        aliases = {player.name: player.name.upper() for player in PLAYERS}
        file.begin_round(1, map_name="DM-A", map_text="", seed=seed, aliases=aliases)
        for fact in facts:
            file.set_absence(fact) if isinstance(fact, Absence) else file.add(fact)
        file.end_round(played=66, finished=True, learned={})
        file.add_card(Card("Ann", "Bo", 5, "stood like a post"))
    return path


def figures(tourney, *arguments):
    """By name: humanness, accuracy, and the votes left out."""
    players = json.loads(tourney("score", *arguments, "--json")[1])["players"]
    return {
        p["name"]: (*(p[f] and (p[f]["count"], p[f]["of"]) for f in ("humanness", "accuracy")), p["away_votes"])
        for p in players
    }


def test_a_tag_in_an_absence_is_as_if_never_fired_so_an_earlier_one_stands(tourney, tmp_path):
    assert figures(tourney, write(tmp_path / "t.db")) == {
        "ice": ((0, 1), None, 0),
        "Ann": (None, (2, 2), 1),
        "Bo": ((2, 2), None, 2),
        "Cy": (None, (1, 1), 0),
    }


@pytest.mark.parametrize(
    ("rules", "method", "of_bo"),
    [
        (Rules.BOTPRIZE2012, "first", ((2, 2), None, 2)),
        (Rules.BOTPRIZE2012, "all", ((2, 2), None, 4)),
        (Rules.BOTPRIZE2012, "2014", ((2, 2), None, 2)),
        (Rules.CEC2011, "first", ((1, 1), None, 2)),  # Cy's first tag told them the truth
    ],
)
def test_every_method_leaves_them_out(tourney, tmp_path, rules, method, of_bo):
    assert figures(tourney, write(tmp_path / "t.db", rules=rules), "--method", method)["Bo"] == of_bo


def test_pooling_adds_the_counts(tourney, tmp_path):
    assert figures(tourney, write(tmp_path / "a.db"), write(tmp_path / "b.db", seed=2))["Bo"] == ((4, 4), None, 4)


def test_a_merged_logs_tags_have_no_time_and_all_count(tourney, tmp_path):
    with editing(path := write(tmp_path / "t.db")) as db:
        db.execute("INSERT INTO merges VALUES (1, 'Bo', 'mod.csv')")
    assert figures(tourney, path)["Ann"] == ((0, 1), (2, 2), 0)


def test_score_export_and_report_say_how_many(tourney, tmp_path):
    path, said = write(tmp_path / "t.db"), "3 votes are left out of humanness and accuracy"
    assert f"{said}, because the person was away when tagged: 1 on Ann, 2 on Bo." in tourney("score", path)[1]
    assert said in "".join(tourney("export", path, "--out", tmp_path, "--anonymise")[1:])
    assert tourney("report", path, "--out", tmp_path / "r.html")[0] == 0
    assert said in (tmp_path / "r.html").read_text("utf-8")

    def table(name, *columns):
        rows = csv.DictReader((tmp_path / f"{name}.csv").read_text("utf-8").splitlines())
        return [" ".join(row[column] for column in columns) for row in rows]

    assert table("votes", "t") == ["5.0", "14.0", "20.0"]
    assert "".join(table("tags", "target_away")) == "01111001"
    assert table("absences", "start", "end", "why") == ["10.0 20.0 offline", "30.0  page hidden"]
    assert all(name.startswith("person-") for name in table("absences", "player"))


def test_the_truth_the_replay_and_the_cards_agree(tmp_path):
    told = truths(path := write(tmp_path / "t.db"))
    rows = {
        (me, p["name"]): (p["said"], p["right"], "away" in p) for me in told for p in told[me]["played"][0]["players"]
    }
    assert [rows["Ann", "Bo"], rows["Bo", "Ann"], rows["Cy", "Bo"]] == [
        ("human", True, True), (None, None, True), ("human", True, False),
    ]  # fmt: skip
    assert [told[name]["away_votes"] for name in told] == [1, 2, 0]
    with TournamentReader(path) as file:
        shown = round_timeline(file, file.rounds[0])["votes"]
    assert [[vote["t"] for vote in shown if vote.get(mark)] for mark in ("counts", "away", "reason")] == [
        [5, 14, 20], [10, 11, 12, 13, 40], [11],
    ]  # fmt: skip
    assert [remark.says_human for remark in analyse([path]).reasons] == [None]


def test_forgetting_a_person_takes_their_absences(tourney, tmp_path):
    path = write(tmp_path / "t.db")
    assert tourney("forget", "Bo", path)[0] == 0
    with TournamentReader(path) as file:
        assert file.absences(file.rounds[0]) == [Absence("Ann", 30, None, Away.HIDDEN)]


NAMES, TIMES = st.sampled_from(["Ann", "Bo", "Cy"]), st.integers(0, 6)
TAGS = st.builds(Tag, st.just(1), TIMES, NAMES, NAMES, st.booleans())
ABSENCES = st.builds(Absence, NAMES, TIMES, st.none() | TIMES, st.just(Away.OFFLINE))


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(TAGS | ABSENCES, min_size=8, max_size=25), st.sampled_from(Rules))
def test_the_live_standings_equal_the_files_however_late_an_absence_is_noticed(tmp_path_factory, facts, rules):
    def counts(players):
        return [(p.humanness, p.accuracy, p.away_votes) for p in players]

    live = Tally(rules, PLAYERS)
    for fact in facts:
        live.add(fact)
        live.standings()
    with TournamentReader(write(tmp_path_factory.mktemp("live") / "t.db", facts, rules)) as file:
        assert counts(live.standings()) == counts(file.results().players)
        live.begin_round()
        assert counts(live.standings()) == counts(file.results().players)
