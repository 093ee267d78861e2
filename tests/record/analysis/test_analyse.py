"""One round, worked out on paper, through the command line."""

import csv
import json
import re
from collections import Counter

import attrs
import pytest

from judging.standings import Share
from judging.stats.planning import BOTPRIZE_2014
from judging.stats.power import USUAL_VARIATION
from judging.votes import Kind, Rules, Tag
from tests.support.public_data import PUBLIC_DATA, needs_public_data
from tourney.record.analysis.analyse import analyse
from tourney.record.editing import editing
from tourney.record.facts import Frag, PlayerRecord
from tourney.record.writer import TournamentWriter

KINDS = {"X": Kind.BOT, "Y": Kind.BOT, "ann": Kind.HUMAN, "bob": Kind.HUMAN, "cy": Kind.HUMAN}
# Each judge's tags on each target, in order: H is human and B is bot.
TAGS = {
    "ann": {"X": "BHH", "Y": "HB", "bob": "H", "cy": "H"},
    "bob": {"X": "B", "Y": "B", "ann": "BH", "cy": "H"},
    "cy": {"X": "H", "Y": "H", "ann": "B", "bob": "H"},
    "X": {"Y": "H"},
}
ROWS = [(by, on, t, said == "H") for by, tags in TAGS.items() for on in tags for t, said in enumerate(tags[on], 1)]
# Viewer, target and whether they said human. v1's reliability is 1, v2's 1/3 and v3's -1.
CLIPS = [("v1", "X", 0), ("v1", "ann", 1), ("v2", "X", 1), ("V2 ", "Y", 0), ("v2", "ann", 1), ("v3", "X", 1)]
REAL_LOGS = [PUBLIC_DATA / "votes" / f"Round{number}.csv" for number in (1, 2, 4)]


@pytest.fixture
def log(tmp_path):
    lines = ["level;time;correct;attempt;PlayerType;PlayerName;PlayerAlias;GuesserType;GuesserName;GuesserAlias"]
    for by, on, t, human in reversed(ROWS):
        correct = "yes" if human == (KINDS[on] is Kind.HUMAN) else "no"
        lines.append(f"DM-A;noon;{correct};{t};{KINDS[on]};{on};{on};{KINDS[by]};{by};{by}")
    (tmp_path / "log.csv").write_text("\n".join(lines))
    return tmp_path / "log.csv"


@pytest.fixture
def played(tmp_path):
    def write(rules=Rules.BOTPRIZE2012, human=Kind.HUMAN, spoiled=0):
        path = tmp_path / "played.db"
        players = [PlayerRecord(name, human if kind is Kind.HUMAN else kind) for name, kind in KINDS.items()]
        with TournamentWriter(path, rules=rules, seed=1, settings={}, players=players) as file:
            for attempt in range(spoiled + 1):
                file.begin_round(1, map_name="DM-A", map_text="{}", seed=1, aliases={})
                for by, on, t, says_human in ROWS:
                    file.add(Tag(1, t, by, on, says_human))
                file.add(Frag(9, "X", "Y", "Rocket"))
                file.end_round(played=66, finished=attempt == spoiled, learned={}, spoiled=attempt < spoiled)
        with editing(path) as db:
            db.executemany(f"INSERT INTO clip_votes VALUES ({spoiled + 1}, ?, ?, 0, 30, ?, 3, 'why')", CLIPS)
        return path

    return write


@pytest.fixture
def scored(tourney):
    return lambda *arguments: json.loads(tourney("score", *arguments, "--json")[1])


def named(rows, key):
    return {row["name"]: row[key] for row in rows}


def counts(rows, key):
    return {name: share and (share["count"], share["of"]) for name, share in named(rows, key).items()}


@pytest.mark.parametrize(
    ("method", "x", "y", "ann", "right"),
    [
        ("last", (2, 3), (1, 3), (1, 2), (3, 4)),
        ("first", (1, 3), (2, 3), (0, 2), (3, 4)),
        ("all", (3, 5), (2, 4), (1, 3), (4, 7)),
        ("2014", (2, 3), (1, 3), (1, 2), (3, 4)),
    ],
)
def test_each_method_on_a_log_and_on_a_tournament_file(scored, log, played, method, x, y, ann, right):
    for file in (log, played()):
        found = scored(file, "--method", method)
        humanness = {"X": x, "Y": y, "ann": ann, "bob": (2, 2), "cy": (2, 2)}
        assert counts(found["players"], "humanness") == counts(found["first_person"]["players"], "votes") == humanness
        assert (found["method"], counts(found["players"], "accuracy")["ann"]) == (method, right)


def test_the_judges_and_the_prize(scored, log):
    panel = scored(log)["first_person"]
    figures = [
        [judge[key]["value"] for key in ("d_prime", "criterion", "balanced_accuracy")] for judge in panel["judges"][1:]
    ]
    # z(2.5 / 3) = 0.9674. ann has 2 of 2 hits and 1 of 2 false alarms, bob 2 and 0, cy 1 and 2.
    expected = [[0.9674, -0.4837, 0.75], [1.9348, 0, 1], [-0.9674, -0.4837, 0.25]]
    assert figures == [pytest.approx(row, abs=1e-4) for row in expected]
    assert named(panel["judges"], "on_panel") == {"X": False, "ann": True, "bob": True, "cy": True}
    assert panel["agreement"].pop("low") < panel["agreement"]["alpha"] < panel["agreement"].pop("high")
    assert panel["agreement"] == pytest.approx({"pairs": 9, "observed": 4 / 9, "alpha": 1 - 11 * 3 / (8 * 4)})
    assert panel["humans"] == {"count": 5, "of": 6}
    assert named(panel["players"], "prize")["X"] == {"half": True, "humans_average": False}


def test_the_2014_score_gives_an_unreliable_judge_no_weight(scored, played):
    score = scored(played(), "--method", "2014")["score_2014"]
    assert named(score["judges"], "reliability") == {"ann": 0.5, "bob": 1, "cy": -0.5}
    assert named(score["judges"], "weight") == {"ann": 1, "bob": 2, "cy": 0}
    halves = {player["name"]: [player[key] for key in ("fpa", "tpa", "h")] for player in score["players"]}
    assert halves["X"] == pytest.approx([1 / 3, 1 / 4, 7 / 24])
    # The organisers' scripts would give a human whom everybody recognised 0.
    assert (halves["ann"], halves["bob"]) == ([1, 1, 1], [1, None, None])


def test_without_a_reliable_judge_there_is_no_2014_score(scored, log):
    log.write_text(log.read_text().replace(";yes;", ";no;"))
    assert set(named(scored(log, "--method", "2014")["score_2014"]["players"], "fpa").values()) == {None}


def test_third_person_votes_are_scored_apart(scored, tourney, played, log):
    path = played()
    viewers = scored(path)["third_person"]
    assert counts(viewers["players"], "votes") == {"X": (2, 3), "Y": (0, 1), "ann": (2, 2), "bob": None, "cy": None}
    assert counts(viewers["judges"], "accuracy") == {"v1": (2, 2), "v2": (2, 3), "v3": (0, 1)}
    assert "Third-person humanness" in tourney("score", path)[1]
    assert scored(log)["third_person"] is None


@pytest.mark.parametrize("method", ["last", "all"])
def test_later_tags_are_refused_under_cec2011(tourney, scored, played, method):
    path = played(Rules.CEC2011)
    status, output, errors = tourney("score", path, "--method", method)
    assert (status, output, "reveals the truth" in errors) == (2, "", True)
    for options in ([], ["--method", "first"], ["--method", "2014"]):
        assert counts(scored(path, *options)["players"], "humanness")["X"] == (1, 3)


def test_a_deathmatch_has_skill_but_no_votes(tourney, scored, played):
    path = played(Rules.DEATHMATCH)
    found = scored(path)
    assert (found["method"], found["first_person"], found["players"][0]["humanness"]) == (None, None, None)
    assert named(found["skill"]["players"], "rating")["X"]["value"] > 1500
    assert "no tags for --method" in tourney("score", path, "--method", "last")[2]


def test_attempts_set_aside_are_mentioned_or_counted(tourney, scored, played):
    path = played(spoiled=2)
    assert "2 attempts were set aside" in tourney("score", path)[1]
    for options, left_out, times in (([], 2, 1), (["--spoiled"], 0, 3)):
        found = scored(path, *options)
        assert (found["left_out"], found["rounds"], found["players"][0]["frags"]) == (left_out, 1, times)
        assert counts(found["players"], "humanness")["X"] == (2 * times, 3 * times)


def test_two_names_become_one_player(played, log):
    log.write_text(log.read_text().replace(";X", ";X=2").replace(";ann", ";Anne"))
    pooled = analyse([played(), log], same=["X=X=2", "Anne = ann"])
    assert [(p.name, p.humanness) for p in pooled.results.players][::2] == [
        ("X", Share(4, 6)),
        ("Anne", Share(2, 4)),
        ("cy", Share(4, 4)),
    ]
    assert pooled.votes.by_judge_and_player()["Anne", "X"] == Share(2, 2)
    assert pooled.votes.by_round_and_player()[1, "X"] == Share(2, 3)
    assert pooled.clip_votes.by_judge_and_player()["v1", "Anne"] == Share(1, 1)


def test_two_names_in_one_round_keep_their_votes_and_lose_their_duel(played):
    pooled = analyse([played()], same=["X=Y"])
    assert (pooled.results.players[0].humanness, pooled.skill[0].rating) == (Share(3, 6), None)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--same", "X"], "two different names"),
        (["--same", "ann=bobb"], "unknown player 'bobb'. Nearest: 'bob'"),
        (["--same", "X=ann"], "'X' is a bot, but 'ann' is a human"),
        (["--margin", "10"], "such as 0.1 for ten points"),
        (["--margin", "nan"], "between 0 and 1"),
        (["--method", "best"], "best"),
    ],
)
def test_bad_options_are_refused(tourney, log, options, message):
    status, output, errors = tourney("score", log, *options)
    assert (status, output, message in errors) == (2, "", True)


def test_counting_every_tag_warns_of_repeated_rows(tourney, log):
    assert "warning" not in tourney("score", log, "--method", "all")[1]
    log.write_text(log.read_text() + "\n" + log.read_text())
    assert "17 rows repeat" in tourney("score", log, "--method", "all")[1]


def test_repeating_every_tag_makes_no_interval_narrower(scored, log):
    once = scored(log, "--method", "all")["first_person"]
    log.write_text((log.read_text() + "\n") * 4)
    often = scored(log, "--method", "all")["first_person"]
    assert often["judges"][1]["d_prime"] == pytest.approx(once["judges"][1]["d_prime"])
    assert often["players"][0]["humanness"] == pytest.approx(once["players"][0]["humanness"])


def test_an_option_that_does_nothing_is_mentioned(tourney, log):
    assert "--spoiled does nothing" in tourney("score", log, "--spoiled")[1]


def test_a_log_without_votes_says_so(tourney, log):
    log.write_text(log.read_text().splitlines()[0])
    for method in ("all", "2014"):
        status, output, _ = tourney("score", log, "--method", method)
        assert (status, "Not enough to say" in output) == (0, True)


def test_a_rehearsal_is_marked_on_every_table_within_80_columns(tourney, scored, played, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    path = played(human=Kind.STAND_IN)
    lines = tourney("score", path, "--method", "2014")[1].splitlines()[1:]
    titles = [above for above, line in zip(lines, lines[2:], strict=False) if line.startswith("──") and ": " in above]
    assert len(titles) == 14
    assert all("(rehearsal)" in title for title in titles)
    assert max(map(len, lines)) <= 80
    found = scored(path, "--method", "2014")
    assert all(found[key]["rehearsal"] for key in ("first_person", "third_person", "score_2014", "skill"))
    assert "REHEARSAL" in tourney("plan", path)[1]


def test_plan(tourney, log, record):
    plans = json.loads(tourney("plan", "--json")[1])["plans"]
    assert (plans[0]["judges"], plans[0]["rounds"], plans[3]["judges"], plans[3]["rounds"]) == (4, None, 12, 5)
    assumed = json.loads(tourney("plan", log, "--judges", 5, "--json")[1])["assumed"]
    assert (assumed["on_a_bot"], assumed["on_humans"], assumed["bots"]) == (1, 2, 2)
    for wrong in (["--judges", 1], ["--precision", 15], ["--rounds", 0], [record()]):
        assert tourney("plan", *wrong)[:2] == (2, "")


@needs_public_data
@pytest.mark.parametrize("method", ["first", "all"])
def test_the_real_logs_match_a_plain_count(scored, method):
    tags = {}
    for path in REAL_LOGS:
        for row in csv.DictReader(path.read_text().splitlines(), delimiter=";"):
            if row["GuesserType"] == "human" and row["PlayerType"] != "unknown":
                key = (row["PlayerName"], row["level"], row["time"], row["GuesserAlias"], row["PlayerAlias"])
                tags.setdefault(key, []).append((row["correct"] == "yes") == (row["PlayerType"] == "human"))
    for name, share in counts(scored(*REAL_LOGS, "--method", method)["players"], "humanness").items():
        votes = [v for key, said in tags.items() if key[0] == name for v in (said if method == "all" else said[:1])]
        assert share == ((sum(votes), len(votes)) if votes else None)


@needs_public_data
def test_the_real_logs_give_the_same_first_person_leaders_as_all_the_2014_votes(scored):
    fpa = named(scored(*REAL_LOGS, "--method", "2014")["score_2014"]["players"], "fpa")
    entrants = ["ADANN", "BotTracker", "Conscious-Robots", "MirrorBot", "NizorBot", "OvGUBot"]
    assert sorted(entrants, key=fpa.get, reverse=True)[:2] == ["MirrorBot", "BotTracker"]


@needs_public_data
def test_the_default_plan_rests_on_the_real_logs(tourney):
    plan = json.loads(tourney("plan", *REAL_LOGS, "--json")[1])
    assert plan["assumed"] == pytest.approx(attrs.asdict(BOTPRIZE_2014), rel=0.02)
    assert plan["variation"] == pytest.approx(attrs.asdict(USUAL_VARIATION), abs=0.001)


def test_one_judge_gives_a_dash_and_null_for_an_interval(tourney, scored, record, tmp_path):
    path = record()
    assert scored(path)["players"][0]["humanness"] == {"count": 1, "of": 2, "low": None, "high": None}
    assert re.search(r"ice +bot +50.0% +– +1/2", tourney("score", path)[1])
    tourney("export", path, "--out", tmp_path)
    assert ",1,2,,," in (tmp_path / "players.csv").read_text()


@pytest.mark.parametrize("columns", [40, 60])
def test_a_narrow_terminal_loses_no_name_and_cuts_no_number(tourney, played, monkeypatch, columns):
    path = played(human=Kind.STAND_IN)

    def words(width, *command):
        monkeypatch.setenv("COLUMNS", str(width))
        return Counter(word for word in tourney(*command)[1].split() if not word.startswith("─"))

    for command in (("score", path, "--method", "2014"), ("plan",), ("map", "list"), ("bot", "list")):
        assert words(200, *command) - words(columns, *command) == {}
