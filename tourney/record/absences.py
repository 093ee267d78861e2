"""Leaves out the tags on a person who was away, so that nobody controlled their character."""

from collections.abc import Collection, Sequence

import attrs

from judging.votes import Method, Rules, Tag, votes
from tourney.record.facts import Absence


@attrs.frozen
class RoundTags:
    """One round's tags, with the absences that rule some of them out.

    The tags of `merged` judges came from a server's log. They have no times, and hit somebody who was there.
    """

    rules: Rules
    tags: Sequence[Tag]
    absences: Collection[Absence]
    merged: Collection[str] = ()
    method: Method | None = None  # if not that of the rules

    def target_away(self, tag: Tag) -> bool:
        return tag.judge not in self.merged and any(a.player == tag.target and a.covers(tag.t) for a in self.absences)

    def valid_tags(self) -> list[Tag]:
        """The tags from which votes are picked: those on a target who was there.

        Under `cec2011` a first tag reveals the truth, so if it is left out, no later one takes its place.
        """
        if not self.absences:
            return list(self.tags)
        spent = {(tag.judge, tag.target) for tag in self.left_out()} if self.rules is Rules.CEC2011 else set()
        return [tag for tag in self.tags if not self.target_away(tag) and (tag.judge, tag.target) not in spent]

    def votes(self) -> list[Tag]:
        return votes(self.valid_tags(), self.rules, self.method)

    def left_out(self) -> list[Tag]:
        """The tags that would have been votes, had their targets been there."""
        return list(filter(self.target_away, votes(self.tags, self.rules, self.method))) if self.absences else []
