"""Sums a study up for a report: who took part, who was left out and why, and how they answered."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence

import attrs
import numpy as np

from tourney.record.analysis.exclusions import BY_NAME
from tourney.record.analysis.studies import FORGOTTEN, FlowStep, Quartiles, QuestionSummary, StudySummary, TaskSummary
from tourney.record.study.design import Question
from tourney.record.study.exclusions import rules_in_words
from tourney.record.study.facts import Participant, Stage, Task
from tourney.record.study.reader import JudgedTrial, Study

_SETTINGS = (
    *("clip_seconds", "clips", "pairs", "human_share", "votes_per_clip"),
    *("participants", "seed", "practice", "attention_checks", "phones"),
)
_SMALL_NUMBER = re.compile(r"\d{1,4}([.,]\d{1,2})?")


def summarise(study: Study, votes: Sequence[JudgedTrial], prefix: str, excluded: Collection[str]) -> StudySummary:
    """`votes` are everyone's that can be scored. The `excluded` go by their pseudonyms with the `prefix`."""
    left_out = {who.name for who in study.participants if prefix + who.name in excluded}
    voters = {vote.participant for vote in votes if vote.participant not in left_out}
    counted = [who for who in study.participants if who.name in voters]
    days = sorted(f"{each.vote.at:%Y-%m-%d}" for each in votes)
    tasks = {task: [v for v in votes if v.task is task and v.participant in voters] for task in Task}
    return StudySummary(
        file=str(study.path),
        participants=tuple(prefix + who.name for who in study.participants),
        design={name: getattr(study.design, name) for name in _SETTINGS},
        rules=tuple(rules_in_words(study.design.exclude).values()),
        changes=tuple(map(str, study.changes)),
        rules_changed=any(change.of_exclusions for change in study.changes),
        first_vote=days[0] if days else None,
        last_vote=days[-1] if days else None,
        flow=tuple(_flow(study, Counter(vote.participant for vote in votes), left_out)),
        devices=dict(Counter(who.device or "unknown" for who in counted).most_common()),
        questions=tuple(_question(question, counted) for question in study.design.questions),
        tasks=tuple(_task(task, own) for task, own in tasks.items() if own),
    )


def _flow(study: Study, votes: Counter[str], left_out: Collection[str]) -> Iterator[FlowStep]:
    """Someone who fails several rules is counted under the first, so that the lines add up."""

    def step(text: str, names: Sequence[str]) -> FlowStep:
        return FlowStep(text, len(names), sum(votes[name] for name in names))

    stages = list(Stage)
    reached = {who.name: stages.index(who.stage) for who in study.participants}
    consented, forgotten = step(Stage.CONSENTED.value, list(reached)), study.stored.forgotten
    yield attrs.evolve(consented, people=consented.people + forgotten)
    if forgotten:
        yield FlowStep(FORGOTTEN, forgotten, 0)
    for place, stage in enumerate(stages[1:], 1):
        if stage is not Stage.ANSWERED or study.design.questions:
            yield step(stage.value, [name for name in reached if reached[name] >= place])
    failed = study.excluded()
    for key, words in rules_in_words(study.design.exclude).items():
        yield step(f"excluded: {words}", [name for name, keys in failed.items() if keys[0] == key])
    if named := [name for name in reached if name in left_out and name not in failed]:
        yield step(f"excluded: {BY_NAME}", named)
    kept = [name for name in reached if name not in left_out]
    if silent := [name for name in kept if not votes[name]]:
        yield step("cast no vote", silent)
    yield step("analysed", [name for name in kept if votes[name]])


def _question(question: Question, people: Sequence[Participant]) -> QuestionSummary:
    answers = [answer for who in people if (answer := who.answers.get(question.name, "").strip())]
    choices = Counter(answer for answer in answers if answer in question.choices)
    counts = {choice: choices[choice] for choice in question.choices}
    if counts and (others := len(answers) - choices.total()):
        counts["(a choice that is no longer offered)"] = others
    numbers = [float(answer.replace(",", ".")) for answer in answers if _SMALL_NUMBER.fullmatch(answer)]
    numeric = not counts and 2 * len(numbers) > len(answers)
    return QuestionSummary(question.name, question.text, len(answers), counts, _quartiles(numbers) if numeric else None)


def _task(task: Task, votes: Sequence[JudgedTrial]) -> TaskSummary:
    shared = Counter(frozenset(each.clips) for each in votes)
    return TaskSummary(
        task.value,
        len(votes),
        len(shared),
        _quartiles(shared.values()),
        _quartiles(each.vote.response_seconds for each in votes),
        _quartiles(each.vote.watched_seconds for each in votes),
    )


def _quartiles(values: Iterable[float]) -> Quartiles:
    return Quartiles(*np.quantile(list(values), [0.25, 0.5, 0.75]).tolist())
