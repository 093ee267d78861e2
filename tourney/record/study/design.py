"""A study's design: the TOML file that says who judges what. docs/reference/study-design.md describes it."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import attrs

from tourney.errors import InputError, unknown
from tourney.files.text import read_text
from tourney.files.validation import read_toml, structure
from tourney.gamedata.physics import GAME_SECONDS_PER_SECOND

DESIGN_VERSION = 1
SHORTEST_CLIP, LONGEST_CLIP = 5, 300
UNSCORED_SECONDS = 10  # at most, of the practice clip and of an attention check's
MOST_PARTICIPANTS = 20_000
_MOST_MARKDOWN_BYTES = 100_000

_Validator = Callable[[Any, "attrs.Attribute[Any]", Any], None]


def _between(low: float, high: float) -> _Validator:
    def check(_: Any, field: "attrs.Attribute[Any]", value: float) -> None:
        if not low <= value <= high:
            raise ValueError(f"{field.name} must be {low:,} to {high:,}, not {value:g}")

    return check


def _matching(pattern: str, meaning: str) -> _Validator:
    def check(_: Any, field: "attrs.Attribute[Any]", value: str) -> None:
        if not re.fullmatch(pattern, value):
            raise ValueError(f"{field.name} must be {meaning}, not {value!r:.60}")

    return check


_ADDRESS = _matching(r"(https?://[^\s/]+\S*)?", "an address that starts with https://")


@attrs.frozen
class Question:
    """One question of the questionnaire. With no `choices`, the answer is typed."""

    name: str = attrs.field(validator=_matching(r"\w{1,40}", "one word"))
    text: str = attrs.field(validator=_matching(r"(?s)\s*\S.*", "a question"))
    choices: tuple[str, ...] = ()
    optional: bool = False


@attrs.frozen
class ExcludedAnswer:
    """An answer to the questionnaire that excludes whoever gives it."""

    question: str
    answer: str


@attrs.frozen
class ExclusionRules:
    """Whose votes are left out of the results."""

    unfinished: bool = True
    max_failed_checks: int = attrs.field(default=0, validator=_between(0, 20))
    min_watched_share: float = attrs.field(default=0.9, validator=_between(0, 1))
    min_response_seconds: float = attrs.field(default=0.0, validator=_between(0, 600))
    min_frame_rate: float = attrs.field(default=0.0, validator=_between(0, 60))
    same_answer: bool = False
    answers: tuple[ExcludedAnswer, ...] = ()


@attrs.frozen
class Panel:
    """How the site that recruits participants names them, and takes them back."""

    id_parameter: str = attrs.field(default="PROLIFIC_PID", validator=_matching(r"[\w.-]{0,60}", "a parameter's name"))
    other_parameters: tuple[str, ...] = ("STUDY_ID", "SESSION_ID")
    completion_code: str = ""
    completion_url: str = attrs.field(default="", validator=_ADDRESS)
    declined_url: str = attrs.field(default="", validator=_ADDRESS)


EXPERIENCE = Question(
    "experience",
    "How much have you played first-person shooters?",
    ("Never", "Under 10 hours", "10 to 100 hours", "100 to 1,000 hours", "Over 1,000 hours"),
)


@attrs.frozen
class Design:
    """The settings of a study. The file names Markdown files as `consent` and `debrief`, and this holds their text."""

    tournaments: tuple[str, ...]
    players: tuple[str, ...]
    consent: str
    debrief: str = ""
    title: str = "Human or bot?"
    clip_seconds: float = attrs.field(default=30.0, validator=_between(SHORTEST_CLIP, LONGEST_CLIP))
    clips: int = attrs.field(default=12, validator=_between(0, 200))
    pairs: int = attrs.field(default=0, validator=_between(0, 100))
    human_share: float = attrs.field(default=0.5, validator=_between(0, 0.9))
    votes_per_clip: int = attrs.field(default=4, validator=_between(1, MOST_PARTICIPANTS))
    participants: int = attrs.field(default=48, validator=_between(1, MOST_PARTICIPANTS))
    spare_places: int = attrs.field(default=10, validator=_between(0, MOST_PARTICIPANTS))
    starts_per_address: int = attrs.field(default=400, validator=_between(1, MOST_PARTICIPANTS))
    idle_minutes: float = attrs.field(default=15.0, validator=_between(1, 10_000))
    seed: int = 0
    practice: bool = True
    attention_checks: int = attrs.field(default=2, validator=_between(0, 20))
    phones: bool = True
    panel: Panel = Panel()
    exclude: ExclusionRules = ExclusionRules()
    questions: tuple[Question, ...] = (EXPERIENCE,)

    def __attrs_post_init__(self) -> None:
        if not self.tournaments:
            raise ValueError("tournaments is empty")
        if not self.clips + self.pairs:
            raise ValueError("clips and pairs are both 0, so there is nothing to judge")
        if self.idle_minutes * 60 < (longest := self.clip_seconds * (2 if self.pairs else 1)):
            raise ValueError(f"idle_minutes is less than the {longest:g} seconds that a participant watches for a vote")
        choices = {question.name: question.choices for question in self.questions}
        if len(choices) < len(self.questions):
            raise ValueError("two questions have the same name")
        for rule in self.exclude.answers:
            if rule.question not in choices:
                raise unknown("question in exclude.answers", rule.question, choices)
            if rule.answer not in choices[rule.question]:
                raise unknown("answer in exclude.answers", rule.answer, choices[rule.question])

    @property
    def clip_length(self) -> float:
        """In game seconds."""
        return round(self.clip_seconds * GAME_SECONDS_PER_SECOND, 3)


def is_design(path: Path) -> bool:
    """Whether a command's FILE is meant as a study."""
    return path.suffix.lower() == ".toml"


def load_design(path: Path) -> Design:
    if not is_design(path):
        raise InputError(f"{path} is not a study's design, whose name ends in .toml. `tourney study new` writes one")
    content = read_toml(path)
    try:
        version = structure(content.pop("version", DESIGN_VERSION), int, "version")
        if version > DESIGN_VERSION:
            raise InputError(
                f"its version is {version}, and this tourney reads up to {DESIGN_VERSION}: upgrade tourney"
            )
        design = structure(content, Design)
    except InputError as error:
        raise InputError(f"{path}: {error}") from error
    consent, debrief = (_markdown(path, name) for name in (design.consent, design.debrief))
    if not consent:
        raise InputError(f"{path}: consent must name a Markdown file that says what participants agree to")
    return attrs.evolve(design, consent=consent, debrief=debrief)


def named_file(design_path: Path, name: str) -> Path:
    """A file that a design names, which is looked for from the design's folder."""
    return design_path.parent / Path(name).expanduser()


def _markdown(design_path: Path, name: str) -> str:
    if "\n" in name:
        raise InputError(f"{design_path}: consent and debrief are the names of Markdown files. Put the text in one")
    return (
        "\n".join(read_text(named_file(design_path, name), _MOST_MARKDOWN_BYTES).splitlines()).strip() if name else ""
    )


def differences(old: Any, new: Any, prefix: str = "") -> Iterator[tuple[str, Any, Any]]:
    """The settings in which two designs differ, named as in `exclude.same_answer`, each with its old and new value."""
    before, after = attrs.asdict(old), attrs.asdict(new)
    for name in before:
        if attrs.has(type(getattr(old, name))):
            yield from differences(getattr(old, name), getattr(new, name), f"{name}.")
        elif before[name] != after[name]:
            yield prefix + name, before[name], after[name]
