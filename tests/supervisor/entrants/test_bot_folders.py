"""A folder of bots, as a class hands them in."""

from pathlib import Path

import pytest

from tourney.cli import main
from tourney.errors import InputError
from tourney.record.reader import TournamentReader
from tourney.supervisor.entrants.bot_folders import entries_of

BOT = "from tourney.agent import Bot\nclass Mine(Bot):\n    def think(self): self.roam()\n"
SHORT = ["--rounds", "1", "--minutes", "0.05", "--maps", "hollow", "--stand-ins", "0", "--natives", "0"]


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def hand_in(files, folder="class"):
    Path(folder).mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        Path(folder, name).write_text(text)


def test_a_folder_is_its_bots_without_their_helpers():
    heir = "import ann\nclass Heir(ann.Mine): pass"
    hand_in({"ann.py": f"import maths\n{BOT}", "bo.py": heir, "maths.py": "class Vector: pass"}, "lab/class")
    hand_in({"_draft.py": BOT, "._ann.py": "", "notes.txt": ""}, "lab/class")

    assert entries_of("class:skill=3", Path("lab")) == [
        {"program": str(Path("class", name)), "skill": "3"} for name in ("ann.py", "bo.py")
    ]


def test_a_folder_never_hides_an_installed_bot():
    hand_in({"ann.py": BOT}, "hunter")
    assert (entries_of("hunter", Path()), len(entries_of("./hunter", Path())[0])) == (["hunter"], 1)


@pytest.mark.parametrize(("entry", "expected"), [("class", "no Python file"), ("class:name=x", "option for one bot")])
def test_a_folder_that_cannot_be_seated_is_refused(entry, expected):
    hand_in({})
    with pytest.raises(InputError, match=expected):
        entries_of(entry, Path())


def test_a_tournament_records_the_folders_bots_one_by_one():
    hand_in({"bo.py": BOT, "ann.py": BOT})

    assert main(["run", "--bots", "class,hunter", *SHORT, "--out", "t.db"]) == 0

    with TournamentReader("t.db") as file:
        assert [player.name for player in file.players] == ["ann", "bo", "hunter"]
        assert len(file.settings["bots"]) == 3


def test_a_series_takes_a_folder_too(capsys):
    hand_in({"ann.py": "def (", "cy.py": "x = 1"})

    assert main(["run", "--bots", "class", *SHORT, "--repeat", "2"]) == 2

    assert "2 of the 2 bots cannot play" in capsys.readouterr().err


def test_every_broken_entrant_is_named_at_once(capsys):
    hand_in({"ann.py": "def (", "bo.py": BOT, "cy.py": "x = 1"})

    assert main(["run", "--bots", "./class/,huntr", *SHORT, "--out", "t.db"]) == 2

    first, ann, cy, typo = capsys.readouterr().err.splitlines()
    assert first.endswith("3 of the 4 bots cannot play:")
    assert "ann.py cannot be loaded: SyntaxError" in ann
    assert "cy.py defines no subclass" in cy
    assert "bot 4: unknown bot 'huntr'" in typo
    assert not Path("t.db").exists()


def test_a_check_of_a_folder_ends_with_those_that_failed(capsys):
    hand_in({"ann.py": "def (", "cy.py": "x = 1"})

    assert main(["bot", "check", "class"]) == 1

    assert f"2 of the 2 bots failed: {Path('class/ann.py')}, {Path('class/cy.py')}" in capsys.readouterr().out
