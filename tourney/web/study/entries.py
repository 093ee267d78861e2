"""Checks the votes and answers that browsers send."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any

from starlette.exceptions import HTTPException

from tourney.record.study.design import Question
from tourney.record.study.facts import Vote
from tourney.web.evening.connections.websocket import Misbehaviour, field
from tourney.web.evening.entries import LONGEST_REASON

_MEASURES = ("responseSeconds", "watchedSeconds", "frameRate")
_LARGEST_MEASURE = 10**8


def read_vote(body: dict[str, Any]) -> Vote:
    confidence, measures = field(body, "confidence", int), [body.get(name, 0) for name in _MEASURES]
    if not 1 <= confidence <= 5:
        raise HTTPException(400, "Confidence is 1 to 5.")
    if not all(type(each) in (int, float) and 0 <= each <= _LARGEST_MEASURE for each in measures):
        raise Misbehaviour("a time or a frame rate is impossible")
    said, reason = field(body, "saysHuman", bool), plain_text(field(body, "reason", str))
    return Vote(datetime.now(UTC), said, confidence, reason, *(round(float(each), 2) for each in measures))


def read_answers(body: dict[str, Any], questions: Sequence[Question]) -> dict[str, str]:
    given, answers = field(body, "answers", dict), {}
    for question in questions:
        answer = field(given, question.name, str, type(None)) or ""
        answer = answer if question.choices else plain_text(answer)
        if not (question.optional if not answer else answer in question.choices or not question.choices):
            raise HTTPException(409, f"This needs an answer: {question.text}")
        answers[question.name] = answer
    return answers


def plain_text(typed: str) -> str:
    text = " ".join(typed.split())
    if len(text) > LONGEST_REASON or re.search("[\x00-\x1f\x7f-\x9f\ud800-\udfff]", text):
        raise HTTPException(400, f"What you type must be plain text of at most {LONGEST_REASON:,} characters.")
    return text
