import json
import random
import shutil
from pathlib import Path

import pytest

from tests.support.inline_pool import Inline
from tests.support.paths import SAMPLES
from tourney.cli import main
from tourney.jobs.comparison import read_comparison
from tourney.jobs.saved_results import code_digest
from tourney.record.reader import TournamentReader

DATA = SAMPLES / "jobs"


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def compare(capsys, arguments, status=0):
    assert main(["compare", *arguments.split(), "--json"]) == status
    printed = capsys.readouterr()
    return json.loads(printed.out) if status == 0 else printed.err


def synthetic_pair(packed, seed):
    rng = random.Random(seed)
    scores = [[rng.randrange(2, 12), rng.randrange(10)] for _ in range(2)]
    return {"map": packed["maps"][0][0], "scores": scores, "faults": [0, 0], "code": code_digest()}


def test_neither_the_order_of_finishing_nor_a_stop_changes_the_decision(capsys, monkeypatch):
    command = "advanced hunter --out"
    Inline(answer=synthetic_pair).install(monkeypatch)
    in_order = compare(capsys, f"{command} a.json --seed 3")
    shuffled = Inline(random.Random(1).randrange, answer=synthetic_pair).install(monkeypatch)
    assert compare(capsys, f"{command} b.json --seed 3") == in_order | {"file": "b.json"}
    Inline(stop_after=5, answer=synthetic_pair).install(monkeypatch)
    assert "repeat the command with --out c.json" in compare(capsys, f"{command} c.json --seed 3", 130)
    resumed = Inline(answer=synthetic_pair).install(monkeypatch)
    assert compare(capsys, f"{command} c.json") == in_order | {"file": "c.json"}

    assert in_order["verdict"] == "a"
    assert len(shuffled.played) > in_order["pairs"] == len(resumed.played) + 5
    assert Path("a.json").read_text() == Path("b.json").read_text() == Path("c.json").read_text()
    assert {pair.map for pair in read_comparison(Path("a.json")).pairs} == {"DM-Warren", "DM-Hollow"}
    assert "minutes was 5.0, and is now 2.0" in compare(capsys, f"{command} c.json --minutes 2", 2)


def test_a_bot_against_itself_plays_the_same_duel_from_each_seat(capsys, monkeypatch):
    Inline().install(monkeypatch)
    found = compare(capsys, "advanced advanced --minutes 0.4 --maps hollow --most-pairs 2 --seed 1 --out a.json")
    scores = [pair.scores for pair in read_comparison(Path("a.json")).pairs]
    assert all(first == second[::-1] for first, second in scores)
    assert found["wins"] == found["losses"] > 0
    assert (found["verdict"], found["share"]) == ("undecided", 0.5)


def test_a_native_can_be_either_side_or_both(capsys, monkeypatch):
    Inline().install(monkeypatch)
    flags = "--minutes 0.8 --maps hollow --most-pairs 1 --seed 1 --keep-duels --out"
    second = compare(capsys, f"hunter native:skill=1 {flags} a.json")["mean_scores"]
    assert compare(capsys, f"native:skill=1 hunter {flags} b.json")["mean_scores"] == second[::-1] != second
    compare(capsys, f"native native:skill=5 {flags} c.json")
    for folder, names in (("b", ["native-skill1", "hunter"]), ("c", ["native-skill3", "native-skill5"])):
        with TournamentReader(f"{folder}-duels/001a.db") as duel:
            assert [player.name for player in duel.players] == names
    assert "other settings" in compare(capsys, f"native:skill=1 hunter {flags} a.json", 2)
    assert "skill must be from 1 to 5" in compare(capsys, f"hunter native:skill=6 {flags} d.json", 2)


def test_kept_duels_are_the_ones_that_counted_and_are_never_overwritten(capsys, monkeypatch):
    Inline().install(monkeypatch)
    command = "advanced hunter --minutes 0.4 --maps hollow --seed 1 --out a.json --most-pairs"
    assert "duel_folder" not in compare(capsys, f"{command} 1")
    files = sorted(Path(compare(capsys, f"{command} 2 --keep-duels")["duel_folder"]).iterdir())
    assert [file.as_posix() for file in files] == ["a-duels/002a.db", "a-duels/002b.db"]
    scores = read_comparison(Path("a.json")).pairs[1].scores
    for file, first, (a, b) in zip(files, ("advanced", "hunter"), scores, strict=True):
        with TournamentReader(file) as duel:
            assert duel.players[0].name == first
            assert {player.name: player.score for player in duel.results().players} == {"advanced": a, "hunter": b}
    Path("a.json").unlink()
    assert "a-duels is not of this comparison" in compare(capsys, f"{command} 2 --keep-duels", 2)


def test_a_breakpoint_stops_a_comparison_with_the_reason(capsys, monkeypatch):
    Inline().install(monkeypatch)
    Path("mine.py").write_text("from tourney.agent import Bot\nclass Mine(Bot):\n def think(self): breakpoint()\n")
    assert "mine calls breakpoint()" in compare(capsys, "./mine.py hunter --minutes 0.05 --maps hollow", 2)


def test_the_first_version_of_the_file_is_read():
    assert [pair.share for pair in read_comparison(DATA / "comparison-version1.json").pairs] == [1, 0.75, 0]


def test_a_comparison_from_before_the_damage_setting_goes_on(capsys, monkeypatch):
    Inline(answer=synthetic_pair).install(monkeypatch)
    compare(capsys, "advanced hunter --seed 3 --most-pairs 1 --out a.json")
    saved = json.loads(Path("a.json").read_text())
    assert saved["settings"].pop("damage") == 1
    Path("a.json").write_text(json.dumps(saved))
    assert compare(capsys, "advanced hunter --most-pairs 2 --out a.json")["pairs"] == 2


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--margin 10", "margin must be from 0.01 to 0.4"),
        ("--error-rate nan", "error-rate must be"),
        ("--most-pairs 0", "most-pairs must be"),
        ("--jobs 0", "jobs must be"),
        ("--jobs 2 --scheduler 127.0.0.1:1", "not both"),
        ("--out other.json", "not a file of the format 'bot-comparison'"),
    ],
)
def test_bad_input_is_refused_and_nothing_is_written(capsys, flags, message):
    shutil.copy(DATA / "series-version1.json", "other.json")
    assert message in compare(capsys, f"hunter advanced {flags}", 2)
    assert list(Path().iterdir()) == [Path("other.json")]
