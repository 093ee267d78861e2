"""`tourney.run`. It plays in a process of its own, apart from the caller's event loop, signals and modules."""

import json
import os
import subprocess
import sys
from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypedDict, Unpack

import attrs
import numpy as np

from tourney.agent import Bot
from tourney.api.bot_entries import entry_of, write_copies
from tourney.api.results import Results, load
from tourney.errors import InputError, ServerError
from tourney.files.run_names import fresh_name
from tourney.files.validation import structure
from tourney.supervisor.settings import is_path, load_settings

AnyPath = str | os.PathLike[str]


class RunSettings(TypedDict, total=False):
    """The fields of `Settings`, for type checkers and editors. A test keeps the two in step."""

    rounds: int
    minutes: float
    bots: str | Sequence[AnyPath | type[Bot] | Mapping[str, Any]]
    humans: int
    stand_ins: int
    natives: int
    native_skills: str | Sequence[int]
    server: str
    ut2004: AnyPath
    server_ports: str | Sequence[int]
    password: str
    botprize_mod: bool
    user_logs: AnyPath
    maps: str | Sequence[AnyPath]
    rules: str
    damage: float
    seed: int
    shuffle_weapons: int
    speed: float
    out: AnyPath
    consent: str
    break_seconds: float
    spectator_delay: float
    host: str
    port: int
    public_url: str
    certificate: AnyPath
    certificate_key: AnyPath
    trusted_proxy: str


def run(
    settings_file: AnyPath | None = None,
    /,
    *,
    repeat: int | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    **settings: Unpack[RunSettings],
) -> Results:
    """Plays a tournament as `tourney run` does, and gives its results. `--stand-ins 2` is `stand_ins=2`.

    Bad input raises `tourney.InputError`. After a KeyboardInterrupt, what was played is kept.
    """
    file = None if settings_file is None else Path(settings_file).expanduser()
    copies: dict[Path, str] = {}

    def plain(value: object) -> object:
        return entry_of(value, copies) if isinstance(value, type) and issubclass(value, Bot) else _plain(value)

    flags = json.loads(json.dumps(settings, default=plain))
    checked, _ = load_settings(file, flags)
    if checked.humans:
        raise InputError("with humans, the organiser needs a terminal: use `tourney run` there, and then tourney.load")
    out = checked.out or fresh_name(".db" if repeat is None else "")
    counts = {"repeat": repeat, "jobs": jobs, "scheduler": scheduler}
    series = attrs.asdict(structure(json.loads(json.dumps(counts, default=_plain)), _Series))
    write_copies(copies)
    with TemporaryDirectory() as folder:
        error_file = Path(folder, "error.json")
        request = {"file": file, "flags": flags | {"out": out}, "series": series, "error_file": error_file}
        status, last_words = _play(json.dumps(request, default=_plain))
        if error_file.exists():
            raise InputError(json.loads(error_file.read_text()))
    if status:
        raise ServerError(f"the tournament ended early, with status {status}:\n{last_words}")
    return load(out)


@attrs.frozen
class _Series:
    repeat: int | None
    jobs: int | None
    scheduler: str | None


def _play(request: str) -> tuple[int, str]:
    """Gives the exit status and the last lines printed."""
    last: deque[str] = deque(maxlen=5)

    def relay(lines: Iterable[str]) -> None:
        for line in lines:
            last.append(line)
            print(line, end="", flush=True)

    # -P keeps the user's files from hiding our modules. In a session of its own, it is stopped only once, by us.
    with subprocess.Popen(
        [sys.executable, "-P", "-m", "tourney.api.process_main"],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        errors="replace",
        env=os.environ | {"PYTHONIOENCODING": "utf-8", "TTY_COMPATIBLE": "0"},
        start_new_session=True,
    ) as process:
        assert process.stdin
        assert process.stderr
        try:
            print(request, file=process.stdin, flush=True)
            relay(process.stderr)
            return process.wait(), "".join(last).rstrip()
        except KeyboardInterrupt:
            with suppress(OSError):  # it has ended by itself
                os.write(process.stdin.fileno(), b"\n")
            try:
                relay(process.stderr)
                process.wait()
            finally:
                process.kill()  # after a second interrupt
            raise KeyboardInterrupt from None


def _plain(value: object) -> object:
    """What a settings file would have for a value that JSON lacks."""
    if isinstance(value, os.PathLike):
        text = os.fspath(value)
        return text if is_path(text) else f"./{text}"
    if isinstance(value, np.generic | np.ndarray):
        return value.tolist()
    if isinstance(value, range):
        return list(value)
    if isinstance(value, Bot):
        raise InputError(f"give the class {type(value).__name__}, not an object of it: each round makes its own")
    raise InputError(f"a setting cannot be {value!r:.60}")
