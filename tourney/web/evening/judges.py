"""Who has joined, and the seat that each of them keeps."""

from collections.abc import Callable, Sequence
from datetime import UTC, datetime

import attrs

from judging.votes import Kind
from tourney.rate_limit import TokenBucket
from tourney.record.facts import Enrolment, PlayerRecord
from tourney.supervisor.people import Person
from tourney.web.evening.connections.websocket import BrowserSocket
from tourney.web.evening.saved_entries import verdict
from tourney.web.names import NAME_RULE, name_key, tidy_name

_MOST_BROWSERS = 1000  # of one person, so that a damaged file cannot ask for endless keys
_MOST_EVER = 40  # seats given out in one tournament, those of people who have left included


class Refusal(Exception):
    """A page's request or an organiser's command cannot be met. Its text is shown to whoever asked."""


@attrs.define(eq=False)
class HumanJudge:
    """A person who has joined, with the keys to their seat and the browser that holds it now."""

    person: Person
    keys: list[str] = attrs.Factory(list)  # of each browser that has held the seat, the present one last
    browser: BrowserSocket | None = None
    ready: bool = False
    handed_in: bool = False  # their page has closed the last cards, and has nothing unsent
    has_seen_the_truth: bool = False
    practising: bool = False
    removed: bool = False
    claimable: bool = False  # by whoever gives the name, from any browser
    link_changed: bool = False  # which is the only reason why it is claimable
    loaded: int = 0  # the last room that their browser has built
    practice_tags: dict[str, str] = attrs.Factory(dict)  # by alias
    to_practise: set[bool] = attrs.Factory(set)  # `says_human` of the verdicts to try before their first round
    arrivals: TokenBucket = attrs.Factory(lambda: TokenBucket(per_second=1, burst=10))

    @property
    def name(self) -> str:
        return self.person.name

    @property
    def key(self) -> str:
        return self.keys[-1]

    @property
    def former_keys(self) -> list[str]:
        return self.keys[:-1]

    @property
    def online(self) -> bool:
        return self.browser is not None and self.browser.answers

    @property
    def can_play(self) -> bool:
        return self.browser is not None and not self.to_practise

    def practise(self, alias: str, says_human: bool) -> None:
        self.practice_tags = self.practice_tags | {alias: verdict(says_human)}
        self.to_practise.discard(says_human)


class Judges:
    """Gives out the seats, and finds a judge by key, browser or name."""

    def __init__(
        self,
        seats: int,
        consent: str,
        players: Sequence[PlayerRecord],
        must_practise: bool,
        token_of: Callable[[str], str],
    ) -> None:
        self.seats, self.consent, self.must_practise, self._token_of = seats, consent, must_practise, token_of
        self.waived = False
        self.everyone: list[HumanJudge] = []
        self._programs = {name_key(p.name) for p in players if p.kind is not Kind.HUMAN}

    def restore(self, enrolments: Sequence[Enrolment]) -> None:
        """No file holds a key. They are derived again, so those that the browsers kept still fit."""
        for each in enrolments:
            judge = HumanJudge(
                Person(each.name, each.consent, each.agreed), removed=each.removed, claimable=each.claimable
            )
            judge.to_practise = set() if each.practised or not self.must_practise else {False, True}
            for _ in range(min(max(each.browsers, 1), _MOST_BROWSERS)):
                self._add_key(judge)
            self.everyone.append(judge)

    def enrolments(self) -> list[Enrolment]:
        return [
            Enrolment(j.name, j.person.consent, j.person.agreed, len(j.keys), not j.to_practise, j.removed, j.claimable)
            for j in self.everyone
        ]

    @property
    def seated(self) -> list[HumanJudge]:
        return [judge for judge in self.everyone if not judge.removed]

    @property
    def awaited(self) -> list[str]:
        """The names under which somebody may come back from any browser."""
        return [judge.name for judge in self.everyone if judge.claimable]

    @property
    def has_room(self) -> bool:
        return len(self.seated) < self.seats and len(self.everyone) < _MOST_EVER

    def with_key(self, key: object) -> HumanJudge | None:
        return next((judge for judge in self.seated if judge.key == key), None)

    def using(self, browser: BrowserSocket) -> HumanJudge | None:
        return next((judge for judge in self.everyone if judge.browser is browser), None)

    def named(self, typed: str, removed_too: bool = False) -> HumanJudge:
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

    def admit(self, typed: str, newcomers: bool = True) -> HumanJudge:
        if not (name := tidy_name(typed)):
            raise Refusal(NAME_RULE)
        key = name_key(name)
        judge = next((judge for judge in self.everyone if name_key(judge.name) == key), None)
        if not newcomers and not (judge and judge.claimable):
            raise Refusal("The tournament is over.")
        if judge and judge.removed and not judge.claimable:
            raise Refusal("The organiser has taken that person out of the tournament. Ask them to free the name.")
        if key in self._programs or (judge and not judge.claimable):
            raise Refusal("That name is taken. If it is yours from another browser, ask the organiser to free it.")
        if not self.has_room and not (judge and not judge.removed):
            raise Refusal("Every seat is taken.")
        if judge is None:
            judge = HumanJudge(Person(name, self.consent, datetime.now(UTC).isoformat(timespec="seconds")))
            judge.to_practise = {False, True} if self.must_practise else set()
            self.everyone.append(judge)
        judge.claimable = judge.removed = False
        self._add_key(judge)
        return judge

    def _add_key(self, judge: HumanJudge) -> None:
        judge.keys.append(self._token_of(f"seat {len(judge.keys)} of {judge.name} since {judge.person.agreed}"))

    def free(self, name: str) -> HumanJudge:
        """Also lets back somebody who was removed."""
        judge = self.named(name, removed_too=True)
        judge.claimable, judge.link_changed = True, False
        return judge

    def waive_practice(self) -> None:
        """For those still to come too."""
        self.must_practise, self.waived = False, True
        for judge in self.everyone:
            judge.to_practise.clear()
