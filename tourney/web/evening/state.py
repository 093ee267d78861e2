"""Where the evening stands. The pages and the terminal are both drawn from this."""

from enum import StrEnum
from typing import Any

import attrs

from tourney.record.facts import Decision, Enrolment
from tourney.supervisor.people import RoundControls
from tourney.supervisor.rounds.phase import Phase
from tourney.supervisor.rounds.recorder import Recorder
from tourney.supervisor.settings import Settings
from tourney.web.evening.connections.relay import ArenaRelay
from tourney.web.evening.equipment import EquipmentCheck
from tourney.web.evening.judges import HumanJudge, Judges
from tourney.web.evening.practice import Practice
from tourney.web.evening.saved_entries import SavedEntries


class EveningPhase(StrEnum):
    """The part of the evening that is on. The pages are sent these values."""

    LOBBY = "lobby"
    BREAK = "break"
    ROUND = "round"  # from setting up to its end
    LAST_CARDS = "last-cards"
    TRUTH = "truth"


@attrs.define
class EveningState:
    """All that the evening knows. Requests and commands change it, and the evening's waits watch it."""

    settings: Settings
    judges: Judges
    phase: EveningPhase = EveningPhase.LOBBY
    number: int = 1  # of the round that is on, or next
    map_name: str = ""
    seconds: float | None = None  # left of the break or the countdown
    paused: bool = False
    start_typed: bool = False  # which ends the evening's current wait
    skipped: bool = False
    told_to_end: int = 0  # how many times
    note: str = ""
    equipment: EquipmentCheck = attrs.Factory(EquipmentCheck)
    has_practice_room: bool = False
    practice: Practice | None = None  # while somebody needs it
    round: RoundControls | None = None
    room: ArenaRelay | None = None
    recorder: Recorder | None = None
    playing: list[HumanJudge] = attrs.Factory(list)
    attempts: dict[int, SavedEntries] = attrs.Factory(dict)  # by key
    saved: list[Enrolment] = attrs.Factory(list)  # as the file has them
    decided: set[Decision] = attrs.Factory(set)  # likewise
    attempt: SavedEntries | None = None  # the one that is on, or that the break's cards are about
    cards_closed: bool = False  # the pages hand in what they hold before the truth
    truths: dict[str, dict[str, Any]] = attrs.Factory(dict)

    @property
    def in_play(self) -> bool:
        """Whether there is a round, and its countdown is behind it."""
        return self.round is not None and self.round.has_reached(Phase.PLAYING)

    @property
    def is_ending(self) -> bool:
        return self.phase in (EveningPhase.LAST_CARDS, EveningPhase.TRUTH)

    @property
    def needs_equipment(self) -> bool:
        """A phone will do for ballots, the last cards and the truth."""
        return not (self.settings.on_ut2004 or self.is_ending)

    def is_new(self, judge: HumanJudge) -> bool:
        """Until their first round a judge stays in the lobby, with the rules."""
        return not any(judge.name in attempt.aliases for attempt in self.attempts.values())

    def may_practise(self, judge: HumanJudge) -> bool:
        return self.has_practice_room and not self.is_ending and self.is_new(judge)

    def save(self) -> None:
        """Puts in the file whatever has changed of what a resume needs, before anyone is told of it."""
        if self.recorder is None:
            return
        if (enrolments := self.judges.enrolments()) != self.saved:
            self.recorder.save_enrolments(enrolments)
            self.saved = enrolments
        made = {Decision.TRUTH: self.phase is EveningPhase.TRUTH, Decision.WAIVE: self.judges.waived}
        for decision in (each for each in made if made[each] and each not in self.decided):
            self.recorder.save_decision(decision)
            self.decided.add(decision)

    def yet_to_see_the_truth(self) -> list[str]:
        return [j.name for j in self.judges.everyone if (j.claimable or not j.removed) and not j.has_seen_the_truth]

    def votes(self, judge: HumanJudge) -> dict[str, str]:
        return self.attempt.votes[judge.name] if self.attempt else {}
