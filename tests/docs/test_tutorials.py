"""Follows the README and each tutorial from top to bottom in an empty folder, with shorter tournaments.

A `sh` block is run, a block after "save it as `NAME`:" is saved, any other `python` block is run, and a `text` block is
an example of output.
"""

import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import urllib.request
from contextlib import contextmanager
from pathlib import Path

import pytest
import trio

from tests.docs.pages import TUTORIALS, blocks, name_of
from tests.support.paths import ROOT
from tests.support.waiting import eventually, wait_until
from tests.support.web.evenings import begin, visiting
from tourney.record.reader import TournamentReader

# `.ci/run` installs tourney in this way, and `make test` is what runs this file.
LEFT_TO_CI = {"python3 -m venv .venv", ".venv/bin/pip install .", "make test"}
PROGRAMS = Path(sys.executable).parent
ROUNDS = 2  # so that there is a break, and a bot has to save and restore what it learned
SECONDS_TO_FINISH = 200  # the first command may have to compile the arena


@pytest.fixture(autouse=True)
def installed_in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(PROGRAMS), prepend=os.pathsep)
    Path(".venv").mkdir()
    Path(".venv/bin").symlink_to(PROGRAMS)
    shutil.copy(ROOT / "Makefile", tmp_path)


@pytest.mark.parametrize("page", TUTORIALS, ids=name_of)
def test_a_reader_can_follow_the_page(page):
    for block in blocks(page):
        if block.file_name:
            Path(block.file_name).write_text(block.text, encoding="utf-8")
        elif block.language == "python":
            run([sys.executable, "-c", block.text])
        elif block.language == "sh":
            for words in block.commands():
                if shlex.join(words) not in LEFT_TO_CI:
                    follow(words)
        else:
            assert block.language == "text", f"nothing checks this block:\n{block.text}"

    tournaments = list(Path().rglob("*.db"))
    assert tournaments
    for path in tournaments:
        with TournamentReader(path) as file:
            results = file.results().as_json()
        assert (results["rounds"], results["cut_short"]) == (ROUNDS, False)
        # A bot that fails does not change the exit status.
        assert [player for player in results["players"] if {"crash", "no-start"} & set(player["faults"])] == []


def follow(words):
    match [Path(words[0]).name, *words[1:]]:
        case ["make", "run"]:
            run([*words, "--old-file=.venv/.installed", f"ARGS={shlex.join(shortened([], minutes=0.25))}"])
        case ["tourney", "run", *flags] if "--humans" in flags:
            play_an_evening(shortened(words, minutes=0.05))
        case ["tourney", "run", *_]:
            run(shortened(words, minutes=0.25))
        case ["tourney", "replay", *_]:
            open_the_replay(words)
        case _:
            run(words)


def shortened(words, minutes):
    words = list(words)
    for flag, value in {"--rounds": ROUNDS, "--minutes": minutes}.items():
        if flag in words:
            words[words.index(flag) + 1] = str(value)
        else:
            words += [flag, str(value)]
    return words


class Command:
    """A running command, with its keyboard and what it has printed."""

    def __init__(self, process, keyboard, output):
        self.process, self._keyboard, self._output = process, keyboard, output

    def printed(self):
        return self._output.read_text(encoding="utf-8", errors="replace")

    def link(self, title):
        def find():
            assert self.process.poll() is None
            return re.search(rf"{title}: (\S+)\n", self.printed())

        return wait_until(find)[1]

    def type(self, line):
        print(line, file=self._keyboard, flush=True)


@contextmanager
def started(words):
    """Starts a command with a terminal as its input. When the block ends, the command must finish without an error."""
    output, (ours, theirs) = Path("output.log"), os.openpty()
    with open(ours, "w") as keyboard, open(theirs) as terminal, output.open("w") as log:
        process = subprocess.Popen(words, stdin=terminal, stdout=log, stderr=subprocess.STDOUT)
        command = Command(process, keyboard, output)
        try:
            yield command
            assert process.wait(SECONDS_TO_FINISH) == 0
            assert "Traceback" not in command.printed()
        finally:
            process.kill()
            process.wait()
            print("$", shlex.join(words), command.printed(), sep="\n")


def run(words):
    with started(words):
        pass


def open_the_replay(words):
    with started(words) as replay:
        with urllib.request.urlopen(replay.link("Watch at")) as page:
            assert b"<html" in page.read()
        replay.process.send_signal(signal.SIGINT)


def play_an_evening(words):
    async def attend(evening, link):
        async with visiting(link) as judge:
            await judge.join("Ann")
            evening.type("waive")  # a scripted judge cannot find its way to the practice's targets
            await begin(judge)
            await judge.get("page", phase="break")
            await judge.ask("ready", ready=True)
            await judge.get("page", phase="truth")
            await judge.ask("saw-the-truth")
            await eventually(lambda: "Everyone has seen the truth" in evening.printed())
            evening.type("end")

    with started(words) as evening:
        trio.run(attend, evening, evening.link("Judges join at"))
