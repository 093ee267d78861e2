"""Leaves out the tags on a person whose body nobody controlled."""

from collections.abc import Collection, Sequence

import attrs

from judging.votes import Method, Rules, Tag, votes
from tourney.record.facts import Absence


@attrs.frozen
class RoundTags:
    """One round's tags, and what the absences leave of them.

    The tags of `merged` judges came from a server's log. They have no times, and hit somebody who was there.
    """

    rules: Rules
    tags: Sequence[Tag]
    absences: Collection[Absence]
    merged: Collection[str] = ()

    def target_away(self, tag: Tag) -> bool:
        return tag.judge not in self.merged and any(a.player == tag.target and a.covers(tag.t) for a in self.absences)

    def valid_tags(self) -> list[Tag]:
        """As if the others had not been fired. Under `cec2011` a first tag reveals the truth, so none replaces it."""
        spent = {(tag.judge, tag.target) for tag in self.left_out()} if self.rules is Rules.CEC2011 else set()
        return [tag for tag in self.tags if not self.target_away(tag) and (tag.judge, tag.target) not in spent]

    def votes(self) -> list[Tag]:
        return votes(self.valid_tags() if self.absences else self.tags, self.rules)

    def left_out(self, method: Method | None = None) -> list[Tag]:
        """The tags that would have been votes, had their targets been there."""
        if not self.absences:
            return []
        picked = self.tags if method is Method.ALL else votes(self.tags, _PICKED_AS.get(method, self.rules))
        return list(filter(self.target_away, picked))


_PICKED_AS: dict[Method | None, Rules] = {Method.FIRST: Rules.CEC2011}
