"""Reads the BotPrize mod's log of one match while the server writes it."""

import os
import threading
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import attrs

from tourney.errors import InputError
from tourney.gamebots.values import read_real
from tourney.record.vote_logs.mod_files import in_order, in_order_of_play
from tourney.record.vote_logs.mod_xml import Guess, MatchPart, is_scores_file, is_xml_log, read_parts
from tourney.record.vote_logs.rows import LoggedPlayer, read_correct, read_player

_SECONDS_A_FILE = 180
_Stamp = tuple[int, int]  # when a file was last written, and its size


@attrs.frozen
class LoggedTag:
    """One hit of the judging gun between two players whom the mod knew. `skills` are the target's and the judge's."""

    target: LoggedPlayer
    judge: LoggedPlayer
    attempt: str
    correct: bool
    skills: tuple[float, float]


class LiveLog:
    """The files of the match on `level` that is about to start or, with an `age` in seconds, is under way.

    Their `time` cannot tell them from the rest, since a server that is started again within a minute repeats it. So
    they are those written to from now on, and as many of the latest as a match of that age has. Another server's may be
    among them: check each tag's aliases.
    """

    def __init__(self, folders: Sequence[Path], level: str, age: float | None = None) -> None:
        self.name = ""  # of the match's first file, without the ending, which will change
        self.has_scores = False  # which the mod writes after the last tag
        self.problem = ""  # why the last `read` may lack tags
        self._folders, self._level = folders, level.casefold()
        self._parts: dict[Path, list[MatchPart]] = {}
        self._stamps, self._reading = self._list(), threading.Lock()
        if age is not None:
            latest = sorted(filter(_may_hold_tags, self._stamps), key=self._stamps.__getitem__, reverse=True)
            for path in latest[: 1 + int(age // _SECONDS_A_FILE)]:
                del self._stamps[path]

    def read(self) -> list[LoggedTag]:
        """Every tag so far, in order. Any thread may call it."""
        with self._reading:
            return self._read()

    def _read(self) -> list[LoggedTag]:
        self.problem, stamps = "", self._list()
        for path, stamp in stamps.items():
            if self._stamps.get(path) != stamp:
                try:
                    self.has_scores |= is_scores_file(path)
                    parts = read_parts(path)[0] if not is_scores_file(path) and is_xml_log(path) else []
                except InputError as error:  # perhaps only because it has just been renamed
                    self.problem = str(error)
                    continue
                self._parts[path] = [part for part in parts if part.level.casefold() == self._level]
                self._stamps[path] = stamp
        ours = [part for path in in_order([*self._parts.keys() & stamps.keys()]) for part in self._parts[path]]
        self.name = self.name or next((part.path.stem for part in ours), "")
        tags = (self._tag(guess, part) for part in in_order_of_play(ours, []) for guess in part.guesses)
        return [tag for tag in tags if tag]

    def _tag(self, guess: Guess, part: MatchPart) -> LoggedTag | None:
        try:
            target = LoggedPlayer(*read_player("Player", *guess.target))
            judge = LoggedPlayer(*read_player("Guesser", *guess.judge))
            skills = read_real(guess.skills[0]), read_real(guess.skills[1])
            tag = LoggedTag(target, judge, guess.attempt, read_correct(guess.correct), skills)
        except InputError as error:
            self.problem = f"{part.path}: line {guess.line}: {error}"
            return None
        return tag if target.kind and judge.kind else None

    def _list(self) -> dict[Path, _Stamp]:
        stamps = {}
        for folder in self._folders:
            try:
                entries = list(os.scandir(folder))
            except FileNotFoundError:  # the server makes it with its first log
                continue
            except OSError as error:
                self.problem = f"cannot read {folder}: {error.strerror}"
                continue
            for entry in entries:
                with suppress(OSError):  # renamed meanwhile
                    stat = os.stat(entry)  # on Windows, a listing has old figures for a file that is open
                    stamps[Path(entry)] = stat.st_mtime_ns, stat.st_size
        return stamps


def _may_hold_tags(path: Path) -> bool:
    return path.name.casefold().startswith("botprize") and ".scores" not in path.name.casefold()


def without(tags: Sequence[LoggedTag], taken: Counter[LoggedTag]) -> list[LoggedTag]:
    """Those that are left, in order, when each of `taken` has been struck out once."""
    seen, left = Counter[LoggedTag](), []
    for tag in tags:
        seen[tag] += 1
        if seen[tag] > taken[tag]:
            left.append(tag)
    return left
