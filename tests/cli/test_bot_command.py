"""`tourney bot new` and `tourney bot check`, and the tutorial, which uses both."""

import os
import re
import shlex
import sys
from pathlib import Path

import pytest

from tests.support.paths import DOCS
from tests.support.tournaments import raw_bot
from tourney.cli import main
from tourney.record.reader import TournamentReader

TUTORIAL = (DOCS / "tutorials" / "first-bot.md").read_text(encoding="utf-8")


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)


def test_the_tutorial_works_as_it_stands(capsys):
    files = re.findall(r"\sas `(\S+)`:\n\n```\w+\n(.*?)```", TUTORIAL, re.DOTALL)
    commands = "".join(re.findall(r"```sh\n(.*?)```", TUTORIAL, re.DOTALL)).splitlines()
    assert (len(files), len(commands), TUTORIAL.count("```")) == (3, 4, 12)
    for name, text in files:
        Path(name).write_text(text)

    assert [main(shlex.split(command)[1:]) for command in commands] == [0] * 4

    printed = capsys.readouterr().out
    assert re.findall(r"Passed all \d+ steps$", printed, re.MULTILINE) == ["Passed all 9 steps"] * 2
    first, second = (int(line.split()[2]) for line in Path("sceptic.log").read_text().splitlines())
    assert 0 < first < second
    with TournamentReader(next(Path("runs").glob("*.db"))) as reader:
        sceptic = reader.results().players[0]
    assert (sceptic.name, sceptic.faults, sceptic.accuracy.of > 0) == ("sceptic", (), True)


def test_a_check_stops_at_the_first_failure_and_shows_the_output(capsys):
    assert main(["bot", "check", shlex.join(raw_bot("crash")["command"])]) == 1

    steps, _, legend = capsys.readouterr().out.partition("\n\n")
    lines = steps.splitlines()
    assert "batch: " in legend
    assert [line.split(".")[0].strip() for line in lines[1:7]] == list("123456")
    assert lines[7:9] == ["     Its output:", "     | about to crash"]
    assert lines[-2:] == ["     | RuntimeError: out of cheese", "Step 6 failed: crash: it exited with status 1"]


def test_a_check_shows_what_a_bot_printed_while_it_failed_to_load(capsys):
    Path("broken.py").write_text("print('\\x1b[2Jloading')\n1 / 0")

    assert main(["bot", "check", "./broken.py"]) == 1

    printed = capsys.readouterr().out
    assert "| ?[2Jloading\nStep 1 failed: broken.py cannot be loaded: ZeroDivisionError" in printed


@pytest.mark.parametrize(("name", "expected"), [("taken", "already exists"), ("2fast", "a letter"), ("a/b", "a/b.py")])
def test_a_new_bot_overwrites_nothing_and_needs_a_usable_name(capsys, name, expected):
    Path("taken.py").write_text("precious")

    assert main(["bot", "new", name]) == 2

    assert expected in capsys.readouterr().err.replace(os.sep, "/")
    assert {path.name: path.read_text() for path in Path().iterdir()} == {"taken.py": "precious"}
