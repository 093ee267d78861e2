"""What the doctor has to say."""

from enum import StrEnum

from attrs import frozen


class Grade(StrEnum):
    OK = "ok"
    SKIPPED = "skipped"
    WARNING = "warning"
    PROBLEM = "problem"


@frozen
class Finding:
    grade: Grade
    text: str
    fix: str = ""
