"""Reads a study's results, also while it is being served, and never changes them."""

from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import pairwise
from pathlib import Path
from typing import Any

import attrs

from tourney.errors import InputError
from tourney.plurals import count
from tourney.record.clips import Clip
from tourney.record.study.design import Design, differences, load_design
from tourney.record.study.exclusions import failed_rules
from tourney.record.study.facts import Participant, Stage, Task, Trial, Vote
from tourney.record.study.rows import read_results
from tourney.record.study.tournaments import Tournaments


@attrs.frozen
class DesignChange:
    """A setting that was changed after the first vote, when there were `votes_before`."""

    at: datetime
    votes_before: int
    setting: str
    old: Any
    new: Any

    @property
    def of_exclusions(self) -> bool:
        return self.setting.startswith("exclude.")

    def __str__(self) -> str:
        """Says nothing of names, codes or long texts, since it goes into reports."""
        is_plain = self.of_exclusions or isinstance(self.old, int | float)
        how = f" from {_shown(self.old)} to {_shown(self.new)}" if is_plain else ""
        return f"{self.setting} was changed{how} on {self.at:%Y-%m-%d}, after {count(self.votes_before, 'vote')}"


@attrs.frozen
class JudgedTrial:
    """A vote that is a result. `players` has the reported name of each clip's player, and `humans` the truth."""

    participant: str
    position: int
    task: Task
    clips: tuple[Clip, ...]
    players: tuple[str, ...]
    humans: tuple[bool, ...]
    vote: Vote

    @property
    def right(self) -> bool:
        return self.vote.says_human == self.humans[0]


class Study:
    """A study as it was when read, from the path of its design.

    `design` is what that file says now, and `first_design` what was in force at the first vote. `changes` leads from
    one to the other, and includes edits that have not been served. `participants` are in order of consent.
    """

    def __init__(self, path: Path | str) -> None:
        self.path = Path(path)
        self.design = load_design(self.path)
        self.tournaments = Tournaments.of(self.path, self.design)
        self.stored = read_results(self.path)
        self.participants = self.stored.participants
        self.notes: list[str] = []
        self._check_clips()
        self.first_design, self.changes = self._history()

    def votes(self, task: Task | None = None) -> list[JudgedTrial]:
        """Everyone's votes in one task or both, with those of the excluded."""
        return [each for who in self.participants for each in self._judged(who) if task in (None, each.task)]

    def excluded(self, design: Design | None = None) -> dict[str, tuple[str, ...]]:
        """Those whom the rules of `design`, or else today's, exclude. Each has the keys of the rules that they fail."""
        rules = (design or self.design).exclude
        return {who.name: failed for who in self.participants if (failed := failed_rules(who, rules))}

    def passed_checks(self, who: Participant) -> bool:
        """Whether they finished, and failed no more attention checks than the design allows."""
        return who.stage is Stage.FINISHED and who.failed_checks <= self.design.exclude.max_failed_checks

    def _judged(self, who: Participant) -> Iterator[JudgedTrial]:
        for position, trial in who.trials.items():
            if trial.vote and trial.task.scored:
                players = tuple(map(self.tournaments.player, trial.clips))
                humans = tuple(player in self.tournaments.humans for player in players)
                yield JudgedTrial(who.name, position, trial.task, trial.clips, players, humans, trial.vote)

    def _check_clips(self) -> None:
        dealt = {clip for who in self.participants for trial in who.trials.values() for clip in trial.clips}
        if any(clip.tournament not in self.tournaments.files for clip in dealt):
            served = dict.fromkeys(name for _, design in self.stored.designs.values() for name in design.tournaments)
            raise InputError(
                f"{self.path}: participants were given clips of a tournament that is no longer among its files. "
                f"It was served with {', '.join(served)}. Put that tournament back, or start a study under another name"
            )
        if gone := {clip for clip in dealt if not self.tournaments.has(clip)}:
            for who in self.participants:
                who.trials = {n: kept for n, trial in who.trials.items() if (kept := without_clips(trial, gone))}
            self.notes.append(
                f"{self.path}: warning: a player has been removed from its tournaments, so the votes on them are left "
                f"out. To remove those too, run `tourney forget NAME {self.path}`"
            )

    def _history(self) -> tuple[Design, list[DesignChange]]:
        times = [vote.at for who in self.participants for _, vote in who.judged]
        if not times:
            return self.design, []
        served, first_vote = list(self.stored.designs.values()), min(times)
        first = max(0, sum(at <= first_vote for at, _ in served) - 1)
        edited = max(datetime.fromtimestamp(self.path.stat().st_mtime, UTC), *times)
        return served[first][1], [
            DesignChange(at, sum(time <= at for time in times), *difference)
            for (_, old), (at, new) in pairwise([*served[first:], (edited, self.design)])
            for difference in differences(old, new)
        ]


def without_clips(trial: Trial, gone: set[Clip]) -> Trial | None:
    """A practice or a check that has been answered outlasts its clip, so that nobody's exclusion changes."""
    if gone.isdisjoint(trial.clips):
        return trial
    return attrs.evolve(trial, clips=()) if trial.vote and not trial.task.scored else None


def _shown(value: Any) -> str:
    if isinstance(value, list | tuple):
        return " or ".join(f'{rule["question"]} "{rule["answer"]}"' for rule in value) or "none"
    return str(value).lower() if isinstance(value, bool) else f"{value:g}"
