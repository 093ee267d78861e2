"""What scoring keeps of a study besides its votes. `tourney.record.study.scoring` fills it in."""

from collections.abc import Mapping
from typing import Any

import attrs

FORGOTTEN = "had their data removed"  # a step of the flow


@attrs.frozen
class FlowStep:
    """One line of the flow of participants: how many `people` it applies to, and how many `votes` they cast."""

    step: str
    people: int
    votes: int


@attrs.frozen
class Quartiles:
    """The median of some figures, and the limits of their middle half."""

    lower: float
    median: float
    upper: float


@attrs.frozen
class QuestionSummary:
    """How many `answered` a question, and gave each choice. Typed answers could name someone, so are not kept."""

    name: str
    text: str
    answered: int
    choices: Mapping[str, int]
    numbers: Quartiles | None  # if the typed answers are small numbers, such as ages


@attrs.frozen
class TaskSummary:
    """The votes that count in one task. `clips` counts different clips, or pairs of them."""

    task: str
    votes: int
    clips: int
    votes_per_clip: Quartiles
    response_seconds: Quartiles
    watched_seconds: Quartiles


@attrs.frozen
class StudySummary:
    """A study as it was run. `design` has its settings that shape the results, and `rules` its exclusions in words.

    `participants` has everyone's pseudonym. `changes` were made after the first vote. `devices`, `questions` and
    `tasks` are of the participants who count.
    """

    file: str
    participants: tuple[str, ...]
    design: Mapping[str, Any]
    rules: tuple[str, ...]
    changes: tuple[str, ...]
    rules_changed: bool
    first_vote: str | None
    last_vote: str | None
    flow: tuple[FlowStep, ...]
    devices: Mapping[str, int]
    questions: tuple[QuestionSummary, ...]
    tasks: tuple[TaskSummary, ...]
