"""Writes one match's votes and scores as the mod does, faults and all: nothing is escaped, and a file may not end."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from pathlib import Path

from attrs import frozen

from tourney.errors import InputError


@frozen
class LoggedPlayer:
    """A player as the log describes it. The defaults stand for one who is not alive."""

    type: str = "unknown"  # or human, bot or epic
    name: str = "unknown"  # the name joined with
    alias: str = ""
    skill: int = 0

    def element(self, tag: str) -> str:
        return f'<{tag} type="{self.type}" name="{self.name}" alias = "{self.alias}" skill="{self.skill}"></{tag}>'


@frozen
class Guess:
    """One hit of the judging gun. The log keeps only whether `says_human` was `correct`."""

    guesser: LoggedPlayer
    target: LoggedPlayer
    says_human: bool
    attempt: int

    @property
    def correct(self) -> bool:
        return self.target.type in (("human",) if self.says_human else ("bot", "epic"))


class VoteLog:
    """The files of one match. The one being written is named `.tmp`, and stays so if the server is stopped."""

    def __init__(self, folder: Path, level: str, began: datetime) -> None:
        self._folder = folder
        time = f"{began.year}-{began.month}-{began.day} {began.hour}:{began.minute}:00"
        self._head = '<?xml version="1.0" encoding="ISO-8859-1"?>', f'<match_data level="{level}" time="{time}">'
        self._path = self._begin(began)

    def add(self, guess: Guess) -> None:
        opening = f'<guess correct="{"yes" if guess.correct else "no"}" attempt="{guess.attempt}">'
        _append(self._path, [opening, guess.target.element("player"), guess.guesser.element("guesser"), "</guess>"])

    def rotate(self, now: datetime) -> None:
        _finish(self._path, ["</match_data>"])
        self._path = self._begin(now)

    def end(self, scores: Iterable[tuple[str, int]]) -> None:
        _finish(self._path, ["</match_data>"])
        _finish(self._path.with_suffix(".scores.tmp"), [f"{name} score {score}" for name, score in scores])

    def _begin(self, at: datetime) -> Path:
        """A name that an earlier file has is passed over for the next second's."""
        stem = f"BotPrize{at.day}_{at.month}_{at.year}_{at.hour}_{at.minute}_{at.second}"
        if any(self._folder.glob(f"{stem}.*")):
            return self._begin(at + timedelta(seconds=1))
        _append(path := self._folder / f"{stem}.tmp", self._head)
        return path


def _append(path: Path, lines: Iterable[str]) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a", encoding="latin-1", errors="replace", newline="") as file:
            file.writelines(f"{line}\r\n" for line in lines)
    except OSError as error:
        raise InputError(f"cannot write the vote log in {path.parent}: {error.strerror}. Set --user-logs") from error


def _finish(path: Path, lines: Iterable[str]) -> None:
    _append(path, lines)
    path.rename(path.with_suffix(".log"))
