"""Keeps a study's quota, and tells the dealer whose trials to count on."""

from collections.abc import Sequence

from tourney.record.study.dealing import Dealer
from tourney.record.study.design import MOST_PARTICIPANTS, Design
from tourney.record.study.exclusions import failed_rules
from tourney.record.study.facts import Participant, Stage, Trial


class Places:
    """A participant holds a place while they are active, and keeps it if they finish and are not excluded.

    Anyone else gives back their place and their trials, and takes them again if they return. The caller gives the time.
    """

    def __init__(self, design: Design, dealer: Dealer) -> None:
        self._design, self._dealer, self.quota = design, dealer, design.participants
        self._counted: dict[Participant, Sequence[Trial]] = {}
        self._last_steps: dict[Participant, float] = {}  # of the active
        self._filled: set[Participant] = set()

    @property
    def filled(self) -> int:
        return len(self._filled)

    @property
    def is_full(self) -> bool:
        return self.filled >= self.quota or len(self._counted) >= 2 * MOST_PARTICIPANTS

    def has_room(self, now: float) -> bool:
        """There are spare places, since a panel replaces someone who leaves before we can know that they have."""
        for who, at in list(self._last_steps.items()):
            if now - at >= self._design.idle_minutes * 60:
                self._release(who)
        taken = self.filled + len(self._last_steps)
        return not self.is_full and taken < self.quota + self._design.spare_places

    def deal(self, who: Participant, now: float) -> None:
        who.trials = dict(enumerate(self._dealer.deal(len(self._counted))))
        self.note_step(who, now)

    def note_step(self, who: Participant, now: float) -> None:
        if who.stage is Stage.FINISHED:
            self._release(who)
        elif who in self._last_steps:
            self._last_steps[who] = now
        else:
            self._last_steps[who] = now
            self._count(who, list(who.trials.values()))

    def remove(self, who: Participant) -> None:
        """For someone whose consent could not be saved."""
        self._count(who, [])
        del self._counted[who], self._last_steps[who]

    def _release(self, who: Participant) -> None:
        self._last_steps.pop(who, None)
        is_included = not failed_rules(who, self._design.exclude)
        self._count(who, [trial for trial, _ in who.judged] if is_included else [])
        if is_included and who.stage is Stage.FINISHED:
            self._filled.add(who)

    def _count(self, who: Participant, trials: Sequence[Trial]) -> None:
        self._dealer.count(self._counted.get(who, ()), -1)
        self._dealer.count(trials)
        self._counted[who] = trials
