import io
import json
import shutil
from contextlib import redirect_stdout
from importlib.resources import files
from pathlib import Path

import pytest

from tests.support.paths import SAMPLES
from tourney.cli import main
from tourney.record.reader import TournamentReader
from tourney_bots.falcon.knowledge import Knowledge, read_knowledge, write_knowledge
from tourney_bots.falcon.parameters import Parameters

VERSION_1 = SAMPLES / "falcon" / "version1.json"


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def train(arguments, status=0):
    assert main(["falcon", "train", *arguments.split()]) == status


def test_training_from_nothing_is_seeded_and_shows_its_progress_and_curve(capsys):
    for out, seed in (("a", 1), ("b", 1), ("c", 2)):
        train(f"--out {out}.json --trials 2 --seed {seed} --map hollow --opponent hunter --vigilance 0.7,1,0.2")

    knowledge, printed = read_knowledge(Path("a.json")), capsys.readouterr().out
    assert Path("a.json").read_text() == Path("b.json").read_text() != Path("c.json").read_text()
    assert [(t.opponent, t.map, t.epsilon, max(t.score, t.opponent_score)) for t in knowledge.trials] == [
        ("hunter", "DM-Hollow", 0.5, 25),
        ("hunter", "DM-Hollow", 0.48, 25),
    ]
    assert (knowledge.parameters.vigilance, knowledge.parameters.epsilon) == ((0.7, 1, 0.2), 0.46)
    assert min(len(knowledge.behaviour), len(knowledge.weapons)) > 0
    assert all(expected in printed for expected in ("2/2", "trials 1 to 2", "#"))


class InterruptedOutput(io.StringIO):
    """Standard output at which the user presses Ctrl-C, once, when `cue` is printed."""

    def __init__(self, cue):
        super().__init__()
        self._cue = cue

    def write(self, text):
        if self._cue and self._cue in text:
            self._cue = None
            raise KeyboardInterrupt
        return super().write(text)


def test_an_interrupted_training_keeps_its_finished_trials_and_goes_on_to_the_same_end():
    train("--out whole.json --trials 3 --seed 4 --plot curve.svg")
    with redirect_stdout(InterruptedOutput("2/3")) as printed:
        train("--out part.json --trials 3 --seed 4", status=130)
    assert "--from part.json --trials 1 --seed 4" in printed.getvalue()
    assert len(read_knowledge(Path("part.json")).trials) == 2

    train("--out rest.json --from part.json --trials 1 --seed 4")
    assert Path("rest.json").read_text() == Path("whole.json").read_text()
    assert "Score difference" in Path("curve.svg").read_text()


@pytest.mark.parametrize(
    ("flags", "learning"),
    [
        ("--behaviours fixed", {"weapons"}),
        ("--weapons fixed", {"behaviour"}),
        ("--weapons expert --behaviours random", set()),
    ],
)
def test_either_networks_learning_can_be_switched_off(flags, learning):
    train(f"--out out.json --from {VERSION_1} --trials 1 --seed 1 {flags}")
    before, after = (json.loads(path.read_text()) for path in (VERSION_1, Path("out.json")))
    assert {name for name in ("behaviour", "weapons") if before[name] != after[name]} == learning


@pytest.mark.parametrize("version", [1, 2])
def test_further_training_keeps_the_version_and_so_the_behaviours_that_the_rules_are_about(version):
    train(f"--out out.json --from {SAMPLES / 'falcon' / f'version{version}.json'} --trials 1 --seed 1")
    knowledge = read_knowledge(Path("out.json"))
    assert (knowledge.version, len(knowledge.trials)) == (version, 2)


def test_a_tournament_from_before_version_2_resumes_with_its_own_knowledge():
    """Commit 00d0f79 wrote it, and was interrupted in the second of two rounds."""
    shutil.copy(SAMPLES / "falcon" / "tournament-with-version1.db", "t.db")
    assert main(["resume", "t.db"]) == 0
    with TournamentReader("t.db") as file:
        first, last = (file.learned(attempt)["falcon"] for attempt in file.rounds)
    assert (first["version"], last["version"], len(last["trials"])) == (1, 1, 45)
    assert last["behaviour"] != first["behaviour"]


def test_rules_of_version_1_read_like_tables_three_and_four(capsys):
    assert main(["falcon", "rules", str(VERSION_1)]) == 0
    printed = " ".join(capsys.readouterr().out.split())
    assert (
        "IF health is around [87, 109], not being damaged, opponent is in sight, has adequate ammo, has health boost "
        "nearby, has no weapon nearby, possessing only primitive weapons, and currently in RUN_AROUND state; "
        "THEN go into ENGAGE state; WITH reward of 0.729."
    ) in printed
    assert "and currently in ENGAGE state (0.9); THEN go into ESCAPE state;" in printed
    assert "IF distance is very near [108, 317]; THEN use flak cannon; WITH reward of 0.838." in printed
    assert "IF distance is far [1781, 2364]; THEN use lightning gun; WITH reward of 0.781." in printed


def test_knowledge_without_rules_can_be_saved_and_printed(capsys):
    write_knowledge(Knowledge.empty(Parameters()), Path("empty.json"))
    assert main(["falcon", "rules", "empty.json", "--network", "weapons"]) == 0
    assert capsys.readouterr().out.split() == ["Weapons:", "0", "rules"]


@pytest.mark.parametrize(
    ("damage", "expected"),
    [
        (lambda text: text[:200], "is damaged"),
        (lambda text: "[" * 100_000, "is damaged"),
        (lambda text: "[]", "not a file of the format 'falcon-knowledge'"),
        (lambda text: text.replace('"version": 1', '"version": 3'), "format version 3"),
        (lambda text: text.replace('"reward": [0.838', '"reward": [0.5, 0.838'), "weapons[0] is of another shape"),
        (lambda text: text.replace("0.838", "8.38"), "outside 0 to 1"),
        (lambda text: text.replace("0.838", "NaN"), "must be a number"),
        (lambda text: text.replace('"discount": 0.5', '"discount": 5'), "discount must be from 0 to 1"),
        (lambda text: text.replace('"vigilance"', '"vigilence"'), "Nearest: 'vigilance'"),
    ],
)
@pytest.mark.parametrize(
    "command", ["falcon rules k.json", "falcon train --out o.json --from k.json", "run --bots falcon:knowledge=k.json"]
)
def test_damaged_knowledge_gets_a_clear_error(capsys, damage, expected, command):
    Path("k.json").write_text(damage(VERSION_1.read_text()))
    assert main(command.split()) == 2
    error = capsys.readouterr().err
    assert expected in error
    assert "k.json" in error
    assert [path.name for path in Path().iterdir()] == ["k.json"]


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("--out o.json --vigilance 1.1,1,0.2", "vigilance must be from 0 to 1"),
        ("--out o.json --vigilance 0.8", "a list of 3"),
        ("--out o.json --operations fuzy", "Nearest: 'fuzzy'"),
        ("--out o.json --trials 0", "trials must be"),
        ("--out o.json --opponent advnced", "Nearest: 'advanced'"),
        ("--out o.json --plot curve.doc", ".png"),
        ("--out taken.json", "already exists"),
        ("--out taken.json/o.json", "cannot write"),
    ],
)
def test_bad_settings_are_refused_before_training(capsys, arguments, expected):
    Path("taken.json").write_text("precious")
    train(arguments, status=2)
    assert expected in capsys.readouterr().err
    assert {path.name: path.read_text() for path in Path().iterdir()} == {"taken.json": "precious"}


def test_in_a_tournament_it_starts_from_the_shipped_file_and_learns_on_without_touching_it(capsys):
    shipped = files("tourney_data.falcon") / "trained.json"
    before = shipped.read_bytes()
    arguments = "run --bots falcon,hunter,advanced --rounds 2 --minutes 2 --seed 1 --out t.db --json"
    assert main(arguments.split()) == 0

    falcon = json.loads(capsys.readouterr().out)["players"][0]
    with TournamentReader("t.db") as file:
        states = [file.learned(attempt)["falcon"] for attempt in (None, *file.attempts)]
        victims = {frag.victim for attempt in file.attempts for frag in file.frags(attempt) if frag.killer == "falcon"}
        assert file.players[0].grants == {"skill": 7, "cycle": 0.2}
        assert [fault for attempt in file.attempts for fault in file.faults(attempt)] == []
    assert states[0] == json.loads(before)
    assert states[0]["behaviour"] != states[1]["behaviour"] != states[2]["behaviour"]
    assert shipped.read_bytes() == before
    assert len(victims) >= 4
    assert falcon["accuracy"] is None, "it never tags"
