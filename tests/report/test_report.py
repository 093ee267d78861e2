"""The page says what the files hold, and the same as `tourney score`."""

import json
import re

import pytest

from judging.votes import Kind, Rules
from tests.support.paths import SAMPLES
from tests.support.public_data import PUBLIC_DATA, needs_public_data
from tourney.cli import main
from tourney.record.writer import TournamentWriter
from tourney.report.document import SYNTHETIC

RECORDS = SAMPLES / "record"


def score(capsys, *arguments):
    assert main(["score", *map(str, arguments), "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def ends(estimate):
    return [estimate and estimate[part] for part in ("value", "low", "high")]


def exported(row, key):
    return [float(row[column]) if row[column] else None for column in (key, f"{key}_low", f"{key}_high")]


def by_name(rows):
    return {row["name"].removeprefix("'"): row for row in rows}


def test_every_figure_is_that_of_score(evening, evening_file, capsys):
    scored = score(capsys, evening_file, "--method", "2014")
    for panel, key, voters in (("first_person", "humanness", "judges"), ("third_person", "third-person", "viewers")):
        ranking, verdicts, judges = (by_name(evening.csv(table)) for table in (key, f"{key}-verdicts", voters))
        assert len(ranking) == len(scored[panel]["players"]) == 7
        for player in scored[panel]["players"]:
            name, (value, low, high) = player["name"], ends(player["humanness"])
            assert exported(ranking[name], "humanness") == pytest.approx([value, low, high])
            assert evening.row(key, name)[4:6] == [f"{value:.1%}"[:-1], f"{low * 100:.1f} to {high * 100:.1f}"]
            assert [exported(verdicts[name], f) for f in ("adjusted", "gap")] == [
                ends(player[f]) for f in ("adjusted", "gap")
            ]
            assert evening.row(f"{key}-verdicts", name)[-1] == (player["verdict"] or "")
        for judge in scored[panel]["judges"]:
            for figure in ("balanced_accuracy", "d_prime", "criterion"):
                assert exported(judges[judge["name"]], figure) == ends(judge[figure])
    for player in scored["skill"]["players"]:
        assert exported(by_name(evening.csv("frags"))[player["name"]], "skill") == ends(player["rating"])
    for player in scored["score_2014"]["players"]:
        assert by_name(evening.csv("score-2014"))[player["name"]]["h"] == str(
            player["h"] if player["h"] is not None else ""
        )


def test_the_matrix_and_the_rounds_add_up_to_the_ranking(evening):
    for table, column in (("judge-by-player", "player"), ("rounds-humanness", "name")):
        for total in evening.csv("humanness"):
            cells = [row for row in evening.csv(table) if row[column] == total["name"]]
            for count in ("said_human_count", "said_human_of"):
                assert sum(int(cell[count]) for cell in cells) == int(total[count])


def test_play_faults_and_methods(evening, hostile):
    (first, second, _), _ = hostile
    assert evening.row("weapons-held", first)[1:] == ["0", "0", "0", "0", "25", "0", "75", "0", "0"]
    assert evening.row("weapons-frags", first)[1:] == ["0", "0", "0", "0", "0", "0", "6", "0", "0"]
    assert evening.row("weapons-frags", second)[4] == "2"
    assert [row["score"] for row in evening.csv("rounds-score") if row["name"] == first] == ["3", "3"]
    assert evening.tables["rounds-score"][2][1:] == ["3", "1", "0", "0", "0", "0", ""], "the last seat was empty"
    assert "(120)" in (evening.exported / "play-logs-speed.svg").read_text(encoding="utf-8"), "the longer log"
    assert evening.text.count("no readable plan") == 1
    assert evening.tables["unfinished-rounds"][1] == ["3", "DM-Lost", "0:20", "spoiled", "no"]
    assert evening.tables["faults"][1] == ["1", "0:10", first, "crash", "ValueError: <b>$"]
    assert [row["reason"] for row in evening.csv("third-person-reasons")] == ["ran into a wall"] * 3
    for fact in ("the seed 5", "tourney 0.", "numba", "botprize2012", "skill=7", "k=3", "the method “2014”"):
        assert fact in evening.text
    for private in ("a private text", "secret.py", str(evening.path.parent)):
        assert private not in evening.text


def test_tables_and_figures_are_numbered_in_order_and_referred_to(evening):
    for word in ("Table", "Figure"):
        numbers = re.findall(rf"<b>{word} (\d+)\.</b>", evening.path.read_text(encoding="utf-8"))
        assert numbers == [str(n + 1) for n in range(len(numbers))]
        ranges = re.findall(rf"{word}s (\d+) (?:and|to) (\d+)", evening.text)
        for n in numbers:
            assert len(re.findall(rf"{word} {n}\b", evening.text)) > 1 or any(n in pair for pair in ranges)


def test_a_stand_in_among_people_is_marked_alone(evening):
    assert SYNTHETIC not in evening.text
    assert [row["name"] for row in evening.csv("humanness") if row["synthetic"] == "1"] == ["extra"]


def test_a_rehearsal_is_marked_on_everything(report, tournament):
    page = report(tournament(kind=Kind.STAND_IN, people=3, rounds=1, play=True))
    assert page.text.count(SYNTHETIC) == 1 + sum(tag == "figure" for tag, _ in page.tags)
    assert "human judge" not in page.text
    files = [path for path in page.exported.iterdir() if path.name != "tables.tex"]
    assert {path.suffix for path in files} == {".csv", ".tex", ".svg"}
    for path in files:
        if path.suffix == ".csv":
            assert {row["synthetic"] for row in page.csv(path.stem)} == {"1"}
        else:
            assert SYNTHETIC in path.read_text(encoding="utf-8")


@pytest.mark.parametrize("judges", [0, 1])
def test_too_few_judges_are_not_enough_to_say(report, tournament, judges):
    page = report(tournament(judges=judges))
    assert "not enough to say" in page.text
    assert not re.search(r"\b(nan|inf|None)\b", page.text)
    assert "The votes distinguish" not in page.text


def test_a_deathmatch_has_only_the_fight(report, tournament):
    page = report(tournament(rules=Rules.DEATHMATCH, judges=0))
    assert page.row("frags", "b0")[:6] == ["1", "b0", "bot", "6", "6", "2"]
    assert "umanness" not in page.text


def test_files_pool_with_the_options_of_score(report, tournament, capsys):
    files = tournament("a.db", people=3), tournament("b.db", people=3, bots=3, seed=6)
    options = "--method", "all", "--same", "b0=b2", "--margin", "0.25"
    page, scored = report(*files, *options), score(capsys, *files, *options)
    counts = {p["name"]: "{count}/{of}".format(**p["humanness"]) for p in scored["players"]}
    assert {row[1]: row[2] for row in page.tables["humanness"][2:] if row[1:]} == counts
    assert counts["b0"].endswith("/36")
    assert [row[0].split()[0] for row in page.tables["rounds-score"][2:]] == ["1.1", "1.2", "2.1", "2.2"]
    for fact in ("counting every tag", "25 percentage points", "b2 as b0", "the seed 6"):
        assert fact in page.text


@pytest.mark.parametrize(
    ("settings", "said"),
    [({"damage": 0.4}, ["All damage was multiplied by 0.4."]), ({"damage": None, "server": "127.0.0.1"}, [])],
)
def test_the_methods_give_the_damage_if_it_is_known(report, tournament, settings, said):
    with TournamentWriter.reopen(path := tournament()) as file:
        file.change_settings(settings)
    assert re.findall(r"All damage was multiplied by \S+|Damage was not scaled", report(path).text) == said


def test_a_file_of_format_1(report):
    page = report(RECORDS / "version1.db")
    assert page.row("humanness", "ice")[2] == "1/2"
    assert "no readable plan" in page.text
    assert "Damage was not scaled." in page.text


def test_a_file_of_format_2(report):
    page = report(RECORDS / "version2.db")
    assert page.row("reasons", "Bo")[2:] == ["bot (right)", "4", "moved like ZOË QUILL, but Bony"]
    assert page.row("third-person", "Bo")[2] == "1/1"
    for fact in ("1500, was shared by", "viewers include zoë quill, who played", "Clips lasted 27.3 s"):
        assert fact in page.text
    assert "No human judge judged a player twice" in page.text


def test_cautions_are_for_the_panel_that_earns_them(evening):
    assert "No viewer judged a player twice" in evening.text
    assert "share a viewer or a clip" in evening.text
    assert "Not every entrant played under the common limits" in evening.text
    for other in ("No human judge judged", "who played and may remember"):
        assert other not in evening.text


def test_a_bare_vote_log(report):
    page = report(RECORDS / "votes.csv")
    assert {"humanness", "judge-by-player", "rounds-humanness"} <= set(page.tables)
    assert not {"frags", "seats", "faults"} & set(page.tables)
    assert "No fault was recorded" not in page.text


@needs_public_data
def test_the_logs_of_2014(report):
    page = report(*sorted((PUBLIC_DATA / "votes").glob("Round*.csv")))
    assert "MirrorBot had the highest humanness: 7 of 10 votes" in page.text
    assert "Player is several people" in page.text


def test_a_score_that_only_one_entrant_has_is_not_the_highest(report, tournament):
    page = report(tournament(bots=1, people=3), "--method", "2014")
    assert "Only one entrant, b0, has a first-person half of the 2014 score" in page.text
    assert "Among the entrants" not in page.text
