"""What the doctor has to say."""

from enum import StrEnum

from attrs import frozen


class Grade(StrEnum):
    """How much a finding matters. Only a problem would stop a tournament."""

    OK = "ok"
    SKIPPED = "skipped"
    WARNING = "warning"
    PROBLEM = "problem"


@frozen
class Finding:
    """The result of one check, and what to do about it."""

    grade: Grade
    text: str
    fix: str = ""
