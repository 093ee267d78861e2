import os
import select
import subprocess
import sys
from pathlib import Path

import pytest

from tourney.terminal.keyboard import Click, KeyDecoder
from tourney_bots.ice.lab.tactic_log import read_log
from tourney_bots.ice.tactics import Tactic

SHORT = "--maps", "Hollow", "--rounds", "1", "--seed", "1", "--stand-ins", "0"


def test_clicks_are_read_even_in_two_pieces_and_other_sequences_are_no_keys():
    decoder = KeyDecoder()
    assert decoder.feed("Q\x1b[A\x1bOS\x1b[<64;1;1M\x1b[<0;20") == ["q"]
    assert decoder.feed(";6M\x1b[<0;20;6ms") == [Click(19, 5), "s"]


def test_a_synthetic_teacher_gives_one_log_for_one_seed(tourney):
    for name in ("a.json", "b.json"):
        assert tourney("ice", "teach", "--teacher", "watchful", "--minutes", 0.5, "--out", name, *SHORT)[0] == 0
    assert Path("a.json").read_bytes() == Path("b.json").read_bytes()
    assert read_log(Path("a.json")).synthetic


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [
        ([], "needs a terminal"),
        (["--teacher", "bold", "--speed", 2], "--speed is for a person"),
        (["--teacher", "bold", "--bots", "", "--stand-ins", 0, "--natives", 0], "would meet nobody"),
        (["--teacher", "bold", "--out", "."], "already exists"),
        (["--teacher", "bold", "--rounds", 0], "rounds must be from 1"),
    ],
)
def test_a_lesson_that_cannot_work_is_refused(tourney, flags, complaint):
    status, said = tourney("ice", "teach", *flags)
    assert status == 2
    assert complaint in said


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(("choice", "ending", "status"), [(b"q", "x", 0), (b"\x1b[<0;20;6M", "terminate", 130)])
def test_a_person_teaches_by_key_or_click_and_the_log_is_kept_however_it_ends(choice, ending, status):
    ours, theirs = os.openpty()
    command = [sys.executable, "-m", "tourney", "ice", "teach", "--speed", "10", "--out", "a.json", *SHORT]
    environment = os.environ | {"TERM": "xterm", "COLUMNS": "80", "LINES": "24"}
    lesson = subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, env=environment)

    def wait_for(text):
        shown = b""
        while text not in shown:
            assert select.select([ours], [], [], 120)[0], shown[-2000:]
            shown += os.read(ours, 65536)
        return shown

    try:
        wait_for(b"PAUSED")
        os.write(ours, choice + b" ")
        wait_for(b"In battle")
        os.write(ours, b"x") if ending == "x" else lesson.terminate()
        assert b"\x1b[?1000l" in wait_for(b"Train on it")
        assert lesson.wait(60) == status
    finally:
        lesson.kill()
        os.close(ours)
        os.close(theirs)
    log = read_log(Path("a.json"))
    assert not log.synthetic
    assert set(log.rounds[0].tactics) == {Tactic.RETREAT if choice == b"q" else Tactic.OBSERVE}
