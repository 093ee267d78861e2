"""Puts the game's ini files back after a launched server, which saves a tournament's settings in them.

The work is done by a process of its own, so that it is done even if tourney is killed. If that process dies too, as in
a power cut, its copies stay in the game's folder and the next launch puts them back.
"""

import hashlib
import json
import os
import secrets
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import psutil
from filelock import FileLock, Timeout

from tourney.caching import cache_folder
from tourney.errors import WriteError
from tourney.processes.starting import CHILD_OPTIONS, python_module

COPIES = "tourney-ini-copies"  # a folder in System, which exists only while it holds a whole set


class IniRestorer:
    """Our end of the restorer's process. Making one returns when the files have been copied."""

    def __init__(self, system: Path) -> None:
        command = [*python_module(__name__), str(system)]
        self._process = subprocess.Popen(command, stderr=subprocess.DEVNULL, bufsize=0, **CHILD_OPTIONS)
        self._copies = system / COPIES
        report = self._next_report()
        if "failure" in report:
            self._process.communicate()
            raise WriteError(f"cannot keep copies of the ini files in {self._copies}: {report['failure']}")
        self.note = report["note"]  # for the organiser, if an earlier run's copies were put back

    def outlast(self, processes: Iterable[psutil.Process]) -> None:
        """The files are put back only when these have ended, since a server may save as it stops."""
        assert self._process.stdin
        for process in processes:
            with suppress(OSError):  # `put_back` reports it
                self._process.stdin.write(b"%d\n" % process.pid)

    def put_back(self) -> str:
        """Gives a note for the organiser if that fails."""
        assert self._process.stdin
        with self._process:
            self._process.stdin.close()
            failure = self._next_report().get("failure")
        if failure:
            return f"The game's ini files could not be put back ({failure}). The originals are in {self._copies}"
        return ""

    def _next_report(self) -> dict[str, str]:
        assert self._process.stdout
        report: dict[str, str] = json.loads(self._process.stdout.readline() or '{"failure": "its process was killed"}')
        return report


def is_writable(system: Path) -> bool:
    """Whether a server could change any ini file there."""
    return any(os.access(path, os.W_OK) for path in (system, *_ini_files(system)))


def _keep(system: Path) -> None:
    """Servers that run from one folder at once share the copies: the first makes them, and the last puts them back."""
    copies, note = system / COPIES, ""
    one_at_a_time = FileLock(cache_folder("servers") / hashlib.sha256(bytes(system.resolve())).hexdigest())
    with one_at_a_time:
        if copies.exists() and not _in_use(copies) and (replaced := _put_back(system)):
            note = f"Put back the ini files that an interrupted run had changed. What they held is in {replaced}"
        if not copies.exists():
            _copy(system)
        claim = FileLock(copies / f"{secrets.token_hex(8)}.lock")
        claim.acquire()
    _report(note=note)
    _wait_for_the_server()
    with one_at_a_time:
        claim.release()
        if not _in_use(copies):
            _put_back(system)


def _wait_for_the_server() -> None:
    """Our input lists its processes, and closes when tourney has finished or died."""
    processes = []
    for line in sys.stdin:
        with suppress(psutil.Error):
            processes.append(psutil.Process(int(line)))
    for process in processes:
        with suppress(psutil.Error):
            while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.02)


def _in_use(copies: Path) -> bool:
    try:
        for claim in list(copies.glob("*.lock")):
            with FileLock(claim, timeout=0):
                pass
    except Timeout:
        return True
    return False


def _ini_files(folder: Path) -> list[Path]:
    return [path for path in folder.iterdir() if path.suffix.lower() == ".ini" and path.is_file()]


def _copy(system: Path) -> None:
    partial = _no_partial_copies(system)
    partial.mkdir()
    for path in _ini_files(system):
        _write(partial / path.name, path.read_bytes())
    partial.rename(system / COPIES)


def _put_back(system: Path) -> Path | None:
    """Gives a new folder with what it replaced or removed, if anything, since a person may have edited that."""
    originals = {path.name: path.read_bytes() for path in _ini_files(system / COPIES)}
    found = {path.name: path.read_bytes() for path in _ini_files(system)}
    changed, replaced = [name for name in found if found[name] != originals.get(name)], None
    if changed:
        replaced = Path(tempfile.mkdtemp(prefix=time.strftime("%Y-%m-%d-%H%M-"), dir=cache_folder("replaced-ini")))
        for name in changed:
            _write(replaced / name, found[name])
    for name in found.keys() - originals.keys():
        (system / name).unlink()
    for name, content in originals.items():
        if found.get(name) != content:
            _write(system / name, content)
    shutil.rmtree((system / COPIES).rename(_no_partial_copies(system)))
    return replaced


def _no_partial_copies(system: Path) -> Path:
    """Clears the name under which the copies are made and removed, so that half a set is never put back."""
    partial = system / f"{COPIES}.partial"
    shutil.rmtree(partial, ignore_errors=True)
    return partial


def _write(path: Path, content: bytes) -> None:
    """In place, which keeps a file's owner and links. A new file is private, since an ini may hold passwords."""
    with open(path, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())


def _report(**facts: str) -> None:
    with suppress(OSError):  # tourney may be dead
        os.write(1, json.dumps(facts).encode() + b"\n")


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, signal.SIG_IGN)  # as at a shutdown; we end as soon as tourney and the server have
    try:
        _keep(Path(sys.argv[1]))
        _report()
    except OSError as error:
        _report(failure=error.strerror or str(error))
