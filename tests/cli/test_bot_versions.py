"""An edited bot is another bot."""

import json
import sys
from pathlib import Path

import pytest

from tourney.cli import main
from tourney.supervisor.entrants.seats import bot_seat
from tourney.supervisor.venues.lockstep import Lockstep

BOT = "from tourney.agent import Bot\nimport helper\nclass Mine(Bot):\n    pass\n"
WITH_A_MODEL = """
from pathlib import Path
import attrs
from tourney.agent import Bot
class Mine(Bot):
    @attrs.frozen
    class Options:
        model: Path
    @classmethod
    def load(cls, options):
        return options.model.read_text()
"""


@pytest.fixture(autouse=True)
def lab(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine.py").write_text(BOT)
    Path("helper.py").write_text("COURAGE = 1\n")


def run(seed, bot="./mine.py", rounds=1):
    flags = ["--bots", f"{bot},hunter", "--stand-ins", "0", "--natives", "0", "--maps", "hollow", "--minutes", "0.05"]
    return main(["run", *flags, "--rounds", str(rounds), "--seed", str(seed), "--out", f"{seed}.db"])


def rows(capsys, *arguments):
    capsys.readouterr()
    assert main(["score", *arguments, "--json"]) == 0
    return [player["name"] for player in json.loads(capsys.readouterr().out)["players"]]


@pytest.mark.parametrize("edited", ["mine.py", "helper.py"])
def test_a_bot_that_was_edited_between_two_tournaments_has_two_rows_unless_same_joins_them(capsys, edited):
    run(1), run(2)
    Path(edited).write_text(Path(edited).read_text() + "BOLD = True\n")
    run(3)
    assert rows(capsys, "1.db", "2.db") == ["mine", "hunter"]
    old, hunter, new = rows(capsys, "1.db", "2.db", "3.db")
    assert (old[:5], hunter, new[:5]) == ("mine@", "hunter", "mine@")
    assert rows(capsys, "1.db", "3.db", "--same", "mine") == ["mine", "hunter"]
    assert rows(capsys, "1.db", "3.db", "--same", f"{new}={old}") == [new, "hunter"]


def test_a_model_counts_by_what_it_holds_and_not_by_where_it_lies(capsys):
    Path("mine.py").write_text(WITH_A_MODEL)
    for seed, weights in enumerate(("1 2", "1 2", "3 4"), 1):
        Path(f"{seed}.txt").write_text(weights)
        run(seed, f"./mine.py:model={seed}.txt")
    assert [len(rows(capsys, "1.db", other)) for other in ("2.db", "3.db")] == [2, 3]


def test_a_tournament_does_not_go_on_with_an_edited_bot_unless_told_to(capsys, monkeypatch):
    play = Lockstep.play

    async def play_and_edit(self, round_, should_stop):
        await play(self, round_, should_stop)
        Path("helper.py").write_text("COURAGE = 2\n")

    monkeypatch.setattr(Lockstep, "play", play_and_edit)
    assert run(1, rounds=2) == 1
    assert "the code of mine has changed" in capsys.readouterr().err
    assert main(["resume", "1.db"]) == 2
    assert "resume with --same mine" in capsys.readouterr().err
    assert main(["resume", "1.db", "--same", "mine"]) == main(["resume", "1.db"]) == 0
    run(2)
    assert len(rows(capsys, "1.db", "2.db")) == 3


@pytest.mark.parametrize("script", [["mine.py"], ["-m", "mine"]])
def test_a_commands_code_includes_what_its_script_imports(script):
    entry = {"command": [sys.executable, *script, "{port}"]}
    before = bot_seat(entry).code
    assert bot_seat(entry).code == before
    Path("helper.py").write_text("COURAGE = 2\n")
    assert bot_seat(entry).code != before
