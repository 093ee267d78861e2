"""Who has joined, and the seat that each of them keeps."""

import secrets
from collections.abc import Sequence
from datetime import UTC, datetime

import attrs

from judging.votes import Kind
from tourney.record.facts import Player
from tourney.supervisor.gallery import Person
from tourney.web.evening.ledger import verdict
from tourney.web.evening.visit import Allowance, Visit
from tourney.web.names import NAME_RULE, name_key, tidy_name

_MOST_EVER = 40  # seats given out in one tournament, those of people who have left included


class Refusal(Exception):
    """For the person or organiser who asked."""


@attrs.define(eq=False)
class Judge:
    person: Person
    key: str = attrs.Factory(lambda: secrets.token_urlsafe(12))  # kept by their browser
    former_keys: list[str] = attrs.Factory(list)  # of browsers that the seat has left
    visit: Visit | None = None
    ready: bool = False
    handed_in: bool = False  # their page has closed the last cards, and has nothing unsent
    practising: bool = False
    removed: bool = False
    claimable: bool = False  # by whoever gives the name, from any browser
    loaded: int = 0  # the last room that their browser has built
    practice_tags: dict[str, str] = attrs.Factory(dict)  # by alias
    to_practise: set[bool] = attrs.Factory(set)  # `says_human` of the verdicts to try before their first round
    arrivals: Allowance = attrs.Factory(lambda: Allowance(per_second=1, burst=10))

    @property
    def name(self) -> str:
        return self.person.name

    @property
    def online(self) -> bool:
        return self.visit is not None and self.visit.answers

    @property
    def can_play(self) -> bool:
        return self.visit is not None and not self.to_practise

    def practise(self, alias: str, says_human: bool) -> None:
        self.practice_tags = self.practice_tags | {alias: verdict(says_human)}
        self.to_practise.discard(says_human)


class Judges:
    def __init__(self, seats: int, consent: str, players: Sequence[Player], must_practise: bool) -> None:
        self.seats, self.consent, self.must_practise = seats, consent, must_practise
        self.everyone: list[Judge] = []
        self._programs = {name_key(p.name) for p in players if p.kind is not Kind.HUMAN}
        self._earlier = {name_key(p.name): p.name for p in players if p.kind is Kind.HUMAN}

    @property
    def seated(self) -> list[Judge]:
        return [judge for judge in self.everyone if not judge.removed]

    @property
    def awaited(self) -> list[str]:
        """The names under which somebody may come back: from before a resume, or freed by the organiser."""
        here = {name_key(judge.name) for judge in self.everyone}
        freed = [judge.name for judge in self.seated if judge.claimable]
        return [name for key, name in self._earlier.items() if key not in here] + freed

    @property
    def has_room(self) -> bool:
        return len(self.seated) < self.seats and len(self.everyone) + len(self._earlier) < _MOST_EVER

    def with_key(self, key: object) -> Judge | None:
        return next((judge for judge in self.seated if judge.key == key), None)

    def visiting(self, visit: Visit) -> Judge | None:
        return next((judge for judge in self.everyone if judge.visit is visit), None)

    def named(self, typed: str, removed_too: bool = False) -> Judge:
        """The start of a name will do, since the terminal cuts long ones."""
        among, whole = self.everyone if removed_too else self.seated, name_key(typed)
        if not (start := whole.removesuffix("...").strip()):
            raise Refusal("Say who, by name.")
        # The whole name of somebody who has left is not the start of another's.
        exact = [judge for judge in self.everyone if name_key(judge.name) == whole]
        found = exact or [judge for judge in among if name_key(judge.name).startswith(start)]
        if len(found) > 1:
            raise Refusal(f"That could be {' or '.join(judge.name for judge in found)}. Type more of the name.")
        if not found or found[0] not in among:
            raise Refusal(f"Nobody here is called {typed!r}.")
        return found[0]

    def admit(self, typed: str) -> Judge:
        if not (name := tidy_name(typed)):
            raise Refusal(NAME_RULE)
        key = name_key(name)
        namesake = next((judge for judge in self.everyone if name_key(judge.name) == key), None)
        if key in self._programs or (namesake and not namesake.claimable):
            raise Refusal("That name is taken. If it is yours from another browser, ask the organiser to free it.")
        if not self.has_room and not (namesake and not namesake.removed):
            raise Refusal("Every seat is taken.")
        if namesake:
            namesake.former_keys.append(namesake.key)
            namesake.key, namesake.claimable, namesake.removed = secrets.token_urlsafe(12), False, False
            return namesake
        judge = Judge(
            Person(self._earlier.get(key, name), self.consent, datetime.now(UTC).isoformat(timespec="seconds"))
        )
        if self.must_practise and key not in self._earlier:
            judge.to_practise = {False, True}
        self.everyone.append(judge)
        return judge

    def free(self, name: str) -> Judge:
        """Also lets back somebody who was removed."""
        judge = self.named(name, removed_too=True)
        judge.claimable = True
        return judge

    def waive_practice(self) -> None:
        """For those still to come too."""
        self.must_practise = False
        for judge in self.everyone:
            judge.to_practise.clear()
