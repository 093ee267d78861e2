import json
import shutil
import sqlite3
from collections import Counter
from contextlib import closing

import pytest

from judging.votes import Kind
from tests.support.studies import write_design, write_play, write_study
from tourney.cli import main
from tourney.record.study.facts import Task
from tourney.record.study.reader import Study

QUESTIONS = [{"name": "id", "text": "Your id?"}, {"name": "hand", "text": "Hand?", "choices": ["left", "right"]}]
SETTINGS = {"pairs": 2, "questions": QUESTIONS}
KEPT = {f"p-{number:04}" for number in range(8, 38)}


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    return write_study(tmp_path_factory.mktemp("study"), people=30, dropouts=3, inattentive=4, **SETTINGS)


@pytest.fixture
def design(original, tmp_path):
    return shutil.copytree(original.parent, tmp_path / "copy") / original.name


@pytest.fixture
def run(capsys):
    def run(*arguments):
        status = main(list(map(str, arguments)))
        out, err = capsys.readouterr()
        return json.loads(out) if "--json" in arguments and not status else (status, " ".join((out + err).split()))

    return run


def counts(panel):
    return {p["name"]: (p["votes"]["count"], p["votes"]["of"]) for p in panel["players"] if p["votes"]}


def plain_count(design, task, people=None):
    said, of = Counter(), Counter()
    for each in Study(design).votes(task):
        for place, name in enumerate(each.players):
            if (people is None or each.participant in people) and not (task is Task.PAIR and each.humans[place]):
                said[name] += each.vote.says_human == (place == 0)
                of[name] += 1
    return {name: (said[name], of[name]) for name in of}


def test_each_task_is_scored_apart_with_and_without_the_designs_exclusions(run, original):
    found = run("score", original, "--json")
    for key, task in (("third_person", Task.SINGLE), ("two_clips", Task.PAIR)):
        assert counts(found[key]) == plain_count(original, task, KEPT)
        assert counts(found["with_everyone"][key]) == plain_count(original, task)
        ((contrast,), shares) = found[key]["contrasts"], counts(found[key])
        assert (contrast["a"], contrast["b"]) == ("rex", "fido")
        raw = shares["rex"][0] / shares["rex"][1] - shares["fido"][0] / shares["fido"][1]
        assert contrast["difference"]["value"] == pytest.approx(raw, abs=0.005)
        assert found[key]["agreement"]["low"] < found[key]["agreement"]["alpha"] < found[key]["agreement"]["high"]
    fido = found["two_clips"]["players"][1]
    assert (fido["gap"]["value"], fido["verdict"]) == (fido["adjusted"]["value"] - 0.5, "distinguishable")
    assert (found["first_person"], found["by_first_rules"]) == (None, None)
    assert [step["people"] for step in found["studies"][0]["flow"]] == [37, 37, 37, 34, 3, 4, 0, 30]


def test_those_who_were_forgotten_still_count_as_having_consented(run, design, tmp_path):
    for name in ("p-0001", "p-0037", "p-0037"):  # one who dropped out, and twice one who finished
        run("forget", name, design)
    flow = run("score", design, "--json")["studies"][0]["flow"]
    assert [step["people"] for step in flow] == [37, 2, 35, 35, 33, 2, 4, 0, 29]
    assert flow[1] == {"step": "had their data removed", "people": 2, "votes": 0}
    assert run("report", design, "--out", tmp_path / "r.html")[0] == 0
    page = (tmp_path / "r.html").read_text(encoding="utf-8")
    assert "Of 37 people who consented, 2 had their data removed. Of the rest, 33 finished." in page


def test_a_study_of_pairs_alone_is_the_third_person_result(run, tmp_path):
    found = run("score", write_study(tmp_path, clips=0, pairs=4), "--json")
    assert found["third_person"] == found["two_clips"]
    assert found["third_person"]["paired"]
    assert found["third_person"]["contrasts"][0]["p"] is not None


def test_a_tournaments_own_votes_count_only_if_it_is_named_and_then_once(run, design):
    play = design.parent / "play.db"
    with closing(sqlite3.connect(play)) as db, db:
        db.execute("INSERT INTO clip_votes VALUES (1, 'p-0001', 'rex', 0, 30, 1, 2, '')")
    said, of = plain_count(design, Task.SINGLE, KEPT)["rex"]
    assert counts(run("score", design, "--json")["third_person"])["rex"] == (said, of)
    for files in ((design, play), (shutil.copy(play, design.parent / "renamed.db"), design)):
        found = run("score", *files, "--json")
        assert (found["rounds"], counts(found["third_person"])["rex"]) == (2, (said + 1, of + 1))


def test_two_studies_keep_their_participants_apart_and_one_is_not_taken_twice(run, original, design):
    status, said = run("score", original, design)
    assert (status, "would count twice" in said) == (2, True)
    (folder := design.parent / "second").mkdir()
    shutil.copy(design.parent / "play.db", folder)
    with closing(sqlite3.connect(write_study(folder, people=4).with_suffix(".results.db"))) as db, db:
        db.execute("UPDATE participants SET consented = replace(consented, '2026', '2025')")
    found = run("score", design, folder / "study.toml", "--json")
    assert (found["rounds"], len(found["third_person"]["judges"])) == (2, 34)


def test_a_study_may_show_a_rehearsal_beside_people(run, tmp_path):
    write_play(tmp_path / "rehearsal.db", {"rex": Kind.BOT, "extra": Kind.STAND_IN})
    design = write_study(tmp_path, people=8, tournaments=["rehearsal.db", "play.db"])
    found = run("score", design, "--json")
    assert (found["rehearsal"], counts(found["third_person"])) == (False, plain_count(design, Task.SINGLE))


def test_a_later_change_to_the_rules_is_reported_with_the_results_by_the_first(run, design, tmp_path):
    write_design(design.parent, **SETTINGS, exclude={"max_failed_checks": 2})
    found = run("score", design, "--exclude", "P-0037", "--json")
    assert counts(found["by_first_rules"]["third_person"]) == plain_count(design, Task.SINGLE, KEPT - {"p-0037"})
    assert [step["people"] for step in found["studies"][0]["flow"]][-5:] == [3, 0, 0, 1, 33]
    assert "exclude.max_failed_checks was changed from 0 to 2" in run("score", design)[1]
    assert run("report", design, "--out", tmp_path / "r.html", "--export", tmp_path / "tables")[0] == 0
    page = (tmp_path / "r.html").read_text(encoding="utf-8")
    for text in (
        "The rules for exclusion were changed after the first vote",
        "By the first rules",
        "Without exclusions",
        "They judged 8 clips one at a time as human or bot, in random order, of which 4 showed one of the people",
        "The bots had equal shares, and the people were taken in turn",
        "Of 37 people who consented, 34 finished",
        "They then saw 2 pairs of clips",
    ):
        assert text in page
    exported = {path.name: path.read_text(encoding="utf-8") for path in (tmp_path / "tables").iterdir()}
    assert "rex $-$ fido & " in exported["third-person-contrasts.tex"]
    assert "study.toml,id,Typed an answer,34,1.0" in exported["questionnaire.csv"]
    assert "study.toml,single,272," in exported["response-times.csv"]
    everything = page + json.dumps(found["excluded"]) + "".join(exported.values())
    assert "ID-OF" not in everything + json.dumps(found)
    assert str(design.parent) not in everything


def test_a_study_with_no_votes_can_be_scored_reported_and_planned(run, tmp_path):
    design = write_design(tmp_path, participants=30)
    assert "No participant's votes count yet" in run("score", design)[1]
    assert run("report", design, "--out", tmp_path / "r.html")[0] == 0
    assert "no votes count yet" in (tmp_path / "r.html").read_text(encoding="utf-8")
    (plan,) = run("plan", design, "--json")["studies"]
    size = next(size for size in plan["sizes"] if size["participants"] == 30)
    assert (size["votes"], size["clips"], plan["study"]["rounds"]) == (60, 15, 2)


def test_a_plan_uses_a_pilots_votes_on_clips(run, original, design):
    usual = run("plan", "--clips", 8, "--json")["studies"][0]["assumed"]
    single, pair = run("plan", original, "--json")["studies"]
    assert usual != single["assumed"] != pair["assumed"]
    rows = [
        (v.clips[0].attempt, v.participant, v.players[0], v.clips[0].start, v.clips[0].length, v.vote.says_human)
        for v in Study(design).votes(Task.SINGLE)
        if v.participant in KEPT
    ]
    with closing(sqlite3.connect(design.parent / "play.db")) as db, db:
        db.executemany("INSERT INTO clip_votes VALUES (?, ?, ?, ?, ?, ?, 2, '')", rows)
    assert run("plan", design.parent / "play.db", "--json")["studies"][0]["assumed"] == pytest.approx(single["assumed"])


@pytest.mark.parametrize(
    "flags", [("--clips", 0), ("--participants", 1), ("--votes-per-clip", 0), ("--bots", 1), ("--difference", 20)]
)
def test_a_plan_that_makes_no_sense_is_refused(run, flags):
    status, said = run("plan", *flags)
    assert (status, flags[0] in said) == (2, True)
