"""Who has joined, and the seat that each of them keeps."""

import secrets
import unicodedata
from collections.abc import Sequence
from datetime import UTC, datetime

import attrs
import trio

from judging.names import plain_name
from judging.votes import Kind
from tourney.record.facts import Card, Player
from tourney.supervisor.gallery import Person
from tourney.web.evening.visit import Allowance, Visit

LONGEST_NAME = 40
_QUIET = 2.5  # seconds
_MOST_EVER = 40  # seats given out in one tournament, those of people who have left included


class Refusal(Exception):
    """For the person or organiser who asked."""


@attrs.define(eq=False)
class Judge:
    person: Person
    key: str = attrs.Factory(lambda: secrets.token_urlsafe(12))  # kept by their browser
    visit: Visit | None = None
    ready: bool = False
    practising: bool = False
    removed: bool = False
    claimable: bool = False  # by whoever gives the name, from any browser
    loaded: int = 0  # the last room that their browser has built
    tags: dict[str, str] = attrs.Factory(dict)  # by alias, in the latest round or the practice room
    cards: dict[str, Card] = attrs.Factory(dict)
    arrivals: Allowance = attrs.Factory(lambda: Allowance(per_second=1, burst=10))

    @property
    def name(self) -> str:
        return self.person.name

    @property
    def online(self) -> bool:
        """A lost network closes nothing: the page just stops answering."""
        return self.visit is not None and trio.current_time() - self.visit.heard_at < _QUIET


class Judges:
    def __init__(self, seats: int, consent: str, players: Sequence[Player]) -> None:
        self.seats, self.consent = seats, consent
        self.everyone: list[Judge] = []
        self._programs = {plain_name(p.name) for p in players if p.kind is not Kind.HUMAN}
        self._earlier = {plain_name(p.name): p.name for p in players if p.kind is Kind.HUMAN}

    @property
    def seated(self) -> list[Judge]:
        return [judge for judge in self.everyone if not judge.removed]

    @property
    def awaited(self) -> list[str]:
        """The names under which somebody may come back: from before a resume, or freed by the organiser."""
        here = {plain_name(judge.name) for judge in self.everyone}
        freed = [judge.name for judge in self.seated if judge.claimable]
        return [name for key, name in self._earlier.items() if key not in here] + freed

    @property
    def has_room(self) -> bool:
        return len(self.seated) < self.seats and len(self.everyone) + len(self._earlier) < _MOST_EVER

    def with_key(self, key: object) -> Judge | None:
        return next((judge for judge in self.seated if judge.key == key), None)

    def visiting(self, visit: Visit) -> Judge | None:
        return next((judge for judge in self.everyone if judge.visit is visit), None)

    def named(self, name: str) -> Judge:
        if judge := next((judge for judge in self.seated if plain_name(judge.name) == plain_name(name)), None):
            return judge
        raise Refusal(f"Nobody here is called {name!r}." if name else "Say who, by name.")

    def admit(self, typed: str) -> Judge:
        name = " ".join(unicodedata.normalize("NFC", typed).split())
        if not (0 < len(name) <= LONGEST_NAME and name.isprintable()):
            raise Refusal(f"A name has 1 to {LONGEST_NAME} printable characters.")
        namesake = next((judge for judge in self.everyone if plain_name(judge.name) == plain_name(name)), None)
        if plain_name(name) in self._programs or (namesake and not namesake.claimable):
            raise Refusal("That name is taken. If it is yours from another browser, ask the organiser to free it.")
        if not self.has_room and not (namesake and not namesake.removed):
            raise Refusal("Every seat is taken.")
        if namesake:
            namesake.key, namesake.claimable, namesake.removed = secrets.token_urlsafe(12), False, False
            return namesake
        agreed = datetime.now(UTC).isoformat(timespec="seconds")
        self.everyone.append(Judge(Person(self._earlier.get(plain_name(name), name), self.consent, agreed)))
        return self.everyone[-1]

    def free(self, name: str) -> Judge:
        """Also lets back somebody who was removed."""
        judge = next(
            (judge for judge in self.everyone if plain_name(judge.name) == plain_name(name)), None
        ) or self.named(name)
        judge.claimable = True
        return judge
