import json
from pathlib import Path

import pytest

from tourney.cli import main
from tourney.record.reader import TournamentReader

SHORT = ["--rounds", "2", "--minutes", "0.5"]


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(capsys, *arguments, length=SHORT):
    assert main(["run", *length, "--json", *arguments]) == 0
    results = json.loads(capsys.readouterr().out)
    with TournamentReader(results["file"]) as reader:
        return results, [reader.frags(attempt) for attempt in reader.attempts]


def test_one_seed_gives_one_result_and_another_differs(capsys):
    (first, first_frags), (again, again_frags), (other, other_frags) = (run(capsys, "--seed", seed) for seed in "778")

    assert (first["players"], first_frags) == (again["players"], again_frags)
    assert first["players"] != other["players"]
    assert first_frags != other_frags
    assert len({first["file"], again["file"], other["file"]}) == 3


def test_the_json_has_the_agreed_shape_and_score_gives_it_again(capsys):
    results, _ = run(capsys, "--seed", "1")

    assert {"format": 1, "rules": "botprize2012", "rehearsal": True, "rounds": 2}.items() <= results.items()
    assert set(results["players"][0]) == {
        "name",
        "kind",
        "frags",
        "deaths",
        "score",
        "rounds",
        "score_per_minute",
        "humanness",
        "accuracy",
        "faults",
        "seats",
        "away_votes",
    }
    assert main(["score", results["file"], "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == results


@pytest.mark.slow
def test_only_ice_and_the_stand_ins_vote_among_the_default_players(capsys):
    results, _ = run(capsys, "--seed", "2", length=["--minutes", "5", "--rounds", "2"])
    with TournamentReader(results["file"]) as reader:
        judges = {tag.judge for attempt in reader.attempts for tag in reader.tags(attempt)}
        assert not [fault for attempt in reader.attempts for fault in reader.faults(attempt)]
    assert judges == {"ice", *(f"stand-in-{number}" for number in (1, 2, 3, 4))}


def test_piped_output_is_plain_and_marks_a_rehearsal(capsys):
    assert main(["run", *SHORT, "--seed", "1"]) == 0
    printed = capsys.readouterr().out

    assert "\x1b" not in printed
    for expected in ("Round 2/2", "Humanness", "Judge accuracy", "synthetic", "ehearsal", "Seed 1"):
        assert expected in printed


def test_a_flag_overrides_the_file_even_with_the_default_value_and_the_rest_of_the_file_stands(capsys):
    Path("t.toml").write_text('rounds = 1\nminutes = 0.05\nbots = ["hunter"]\nnatives = 0\nrules = "deathmatch"')
    results, _ = run(capsys, "t.toml", "--rules", "botprize2012", "--stand-ins", "1", length=[])
    assert (results["rules"], results["rounds"]) == ("botprize2012", 1)
    assert [player["name"] for player in results["players"]] == ["hunter", "stand-in-1"]


def test_a_flag_is_checked_together_with_the_file(capsys):
    Path("t.toml").write_text("humans = 1\nspeed = 2")
    assert main(["run", "t.toml", "--break-seconds", "5"]) == 2
    assert "people play at speed 1" in capsys.readouterr().err


def test_score_explains_its_words(capsys):
    results, _ = run(capsys, "--seed", "1", length=["--rounds", "2", "--minutes", "1"])
    assert main(["score", results["file"], "--method", "2014"]) == 0
    printed = capsys.readouterr().out
    for term in ("vote", "humanness", "95% interval", "frag", "native", "stand-in", "REHEARSAL"):
        assert f"\n{term}: " in printed
    for column in ("Adjusted", "Balanced", "d'", "Criterion", "FPA", "JR"):
        assert f"\n{column} is " in printed
    assert "\nfault: " not in printed


def test_what_a_bot_prints_stays_out_of_the_json(capsys):
    Path("loud.py").write_text(
        "from tourney.agent import Bot\nprint('hi')\nclass Loud(Bot):\n def on_spawn(self): print('ho')"
    )
    results, _ = run(capsys, "--bots", "./loud.py", "--stand-ins", "0")
    assert results["players"][0]["name"] == "loud"


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("--bots huntr", "Nearest: 'hunter'"),
        ("--bots hunter:skil=3", "Nearest: 'skill'"),
        ("--bots hunter:skill=9", "skill must be from"),
        ("--bots hunter:name=a,advanced:name=A", "two bots are named"),
        ("--bots ./brokn.py", "Nearest: 'broken.py'"),
        ("--bots ./broken.py", "ZeroDivisionError"),
        ("--bots ./empty.py", "no subclass"),
        ("--bots " + "hunter," * 29, "too many"),
        ("--bots , --stand-ins 0 --natives 0", "nobody would play"),
        ("--maps DM-Klin", "Nearest: 'DM-Kiln'"),
        ("--maps kiln,./broken.json", "broken.json"),
        ("--rules cec2012", "Nearest: 'cec2011'"),
        ("--rounds 0", "rounds must be from 1"),
        ("--password none", "password does nothing without"),
        ("--rounds two", "--rounds"),
        ("--minutes nan", "minutes must be a number"),
        ("--speed 0", "speed must be from"),
        ("--natives 3 --native-skills 1,2", "native-skills lists 2"),
        ("--native-skills " + "1," * 17, "the limit is 16"),
        ("--round 3", "--rounds"),
        ("--out taken.db", "already exists"),
        ("--out taken.db/x.db", "taken.db"),
        ("misspelt.toml", "Nearest: 'minutes'"),
        ("fraction.toml", "rounds must be a whole number"),
        ("broken.json", "not valid TOML"),
        ("absent.toml", "cannot read"),
    ],
)
def test_bad_input_is_refused_before_play(capsys, arguments, expected):
    files = {"broken.py": "1 / 0", "empty.py": "", "broken.json": '{"format": 1', "taken.db": "precious"}
    files |= {"misspelt.toml": "minuets = 3", "fraction.toml": "rounds = 2.5"}
    for name, text in files.items():
        Path(name).write_text(text)

    assert main(["run", *arguments.split()]) == 2

    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert expected in err
    assert {path.name: path.read_text() for path in Path().iterdir() if path.name != "__pycache__"} == files


def test_bot_list_shows_what_can_be_seated(capsys):
    assert main(["bot", "list"]) == 0
    printed = capsys.readouterr().out
    assert all(expected in printed for expected in ("hunter", "advanced", "skill=7"))
