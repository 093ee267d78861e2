"""What a study records. Times are in UTC, and lengths of time are by the clock unless a clip's."""

from datetime import datetime, timedelta
from enum import StrEnum

import attrs

from tourney.gamedata.physics import GAME_SECONDS_PER_SECOND
from tourney.record.clips import Clip


class Task(StrEnum):
    """What a trial asks. Only the votes of SINGLE and PAIR are results."""

    PRACTICE = "practice"
    CHECK = "check"  # of attention: the page says what to answer
    SINGLE = "single"  # one clip: human or bot?
    PAIR = "pair"  # two clips: which is the human?

    @property
    def scored(self) -> bool:
        return self in (Task.SINGLE, Task.PAIR)


class Stage(StrEnum):
    """How far a participant has got, in order. Nothing is known of those who did not consent."""

    CONSENTED = "consented"
    ANSWERED = "answered the questionnaire"
    JUDGING = "began to judge"
    FINISHED = "finished"


@attrs.frozen
class Vote:
    """A participant's answer to a trial. Of a pair, `says_human` is about the first clip.

    Their browser measures the last three: the time from the end of the first viewing to the vote, the time for which
    the clips played in view, with repeats, and the frames drawn in each second of that.
    """

    at: datetime
    says_human: bool
    confidence: int
    reason: str = ""
    response_seconds: float = 0.0
    watched_seconds: float = 0.0
    frame_rate: float = 0.0


@attrs.frozen
class Trial:
    """One or two clips to vote on. An attention check has the verdict and confidence that it `asks_for`."""

    task: Task
    clips: tuple[Clip, ...]
    asks_for: tuple[bool, int] | None = None
    vote: Vote | None = None

    @property
    def seconds(self) -> float:
        return sum(clip.length for clip in self.clips) / GAME_SECONDS_PER_SECOND

    @property
    def failed(self) -> bool:
        """Whether it is an attention check that was answered wrongly."""
        return bool(self.asks_for and self.vote and self.asks_for != (self.vote.says_human, self.vote.confidence))


@attrs.define(eq=False)
class Participant:
    """A person who judges clips, with their trials by position. In a study, `name` is a pseudonym.

    `design` numbers the design that they consented to. `answered` is when they handed in the questionnaire.
    """

    name: str
    consented: datetime
    design: int = 0
    device: str = ""
    answered: datetime | None = None
    answers: dict[str, str] = attrs.Factory(dict)
    trials: dict[int, Trial] = attrs.Factory(dict)

    @property
    def position(self) -> int | None:
        """Of the first trial that has no vote."""
        return next((position for position, trial in self.trials.items() if not trial.vote), None)

    @property
    def judged(self) -> list[tuple[Trial, Vote]]:
        """Their votes that are results."""
        return [(trial, trial.vote) for trial in self.trials.values() if trial.vote and trial.task.scored]

    @property
    def failed_checks(self) -> int:
        return sum(trial.failed for trial in self.trials.values())

    @property
    def stage(self) -> Stage:
        if not self.answered:
            return Stage.CONSENTED
        if self.position is None:
            return Stage.FINISHED
        return Stage.JUDGING if self.judged else Stage.ANSWERED

    @property
    def last_step(self) -> datetime:
        return max([self.answered or self.consented, *(trial.vote.at for trial in self.trials.values() if trial.vote)])

    @property
    def minutes(self) -> float:
        """From their consent to their last step."""
        return (self.last_step - self.consented).total_seconds() / 60

    def is_active(self, now: datetime, idle_minutes: float) -> bool:
        """Whether they are still taking part, and so hold a place and their clips."""
        return self.stage is not Stage.FINISHED and now - self.last_step < timedelta(minutes=idle_minutes)
