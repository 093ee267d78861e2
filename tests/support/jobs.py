"""Jobs for the tests."""

import os
import threading
from pathlib import Path

from tourney.errors import InputError


def double(number):
    print("this must not get among the answers")
    return 2 * number


def die(times, tally):
    with open(tally, "a") as file:
        file.write("x")
    if len(Path(tally).read_text()) <= times:
        os.write(2, b"my last words")
        os._exit(7)
    return "survived"


def refuse():
    raise InputError("no such thing")


def fail():
    return 1 / 0


def spin(pid_file):
    Path(pid_file).write_text(str(os.getpid()))
    threading.Event().wait()
