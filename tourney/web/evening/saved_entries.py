"""The votes and cards that are in the tournament file, kept in memory so that a page can be answered at once."""

from collections import defaultdict
from collections.abc import Mapping

import attrs

from judging.votes import Rules, Tag
from tourney.record.fact_reader import FactReader
from tourney.record.facts import Card


@attrs.define(eq=False)
class SavedEntries:
    """The votes and cards of one attempt at a round, by judge and then by alias. `key` is its number in the file."""

    key: int
    round: int
    aliases: Mapping[str, str]  # by name
    finished: bool = False
    votes: dict[str, dict[str, str]] = attrs.Factory(lambda: defaultdict(dict))
    cards: dict[str, dict[str, Card]] = attrs.Factory(lambda: defaultdict(dict))

    def name_of(self, alias: str) -> str:
        return next(name for name, own in self.aliases.items() if own == alias)

    def count(self, tag: Tag, rules: Rules) -> None:
        new, old = {self.aliases[tag.target]: verdict(tag.says_human)}, self.votes[tag.judge]
        self.votes[tag.judge] = new | old if rules is Rules.CEC2011 else old | new


def verdict(says_human: bool) -> str:
    return "human" if says_human else "bot"


def read_attempts(file: FactReader) -> dict[int, SavedEntries]:
    """By key."""
    attempts = {}
    for stored in file.attempts:
        attempt = attempts[stored.key] = SavedEntries(stored.key, stored.round, stored.aliases, stored.finished)
        for tag in file.tags(stored):
            if tag.target in stored.aliases:
                attempt.count(tag, file.rules)
        for card in file.cards(stored):
            if card.target in stored.aliases:
                attempt.cards[card.judge][stored.aliases[card.target]] = card
    return attempts
