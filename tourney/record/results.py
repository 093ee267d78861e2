"""Turns facts into results. The supervisor and the file reader both use this, so they cannot disagree."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from judging.standings import Results, Standing, VoteCount
from judging.votes import BallotBox, Rules, Tag
from tourney.record.facts import Fault, Frag, Penalty, Player

__all__ = ["Results", "Tally"]


class Tally:
    def __init__(self, rules: Rules, players: Sequence[Player]) -> None:
        self._rules = rules
        self._kinds = {player.name: player.kind for player in players}
        self._box: BallotBox[Tag] = BallotBox(rules)
        self._votes = VoteCount(self._kinds)
        self._frags: Counter[str | None] = Counter()
        self._deaths: Counter[str] = Counter()
        self._adjustments: Counter[str] = Counter()
        self._faults: dict[str, Counter[str]] = defaultdict(Counter)

    def add_player(self, player: Player) -> None:
        """A person. The first must come before any vote, since from then on only people count as human."""
        self._kinds[player.name] = player.kind
        self._votes.seat(self._kinds)

    def begin_round(self) -> None:
        """From now on no tag replaces an earlier one, even if a round's number comes again."""
        self._box = BallotBox(self._rules)

    def add(self, fact: Frag | Penalty | Tag | Fault) -> None:
        match fact:
            case Fault():
                self._faults[fact.player][fact.kind] += 1
            case Frag():
                self._deaths[fact.victim] += 1
                if fact.suicide:
                    self._adjustments[fact.victim] -= 1
                else:
                    self._frags[fact.killer] += 1
            case Penalty():
                self._deaths[fact.loser] += fact.fatal
                self._adjustments[fact.judge] += fact.points
            case Tag():
                stands, replaced = self._box.cast(fact)
                if replaced:
                    self._votes.withdraw(replaced)
                if stands:
                    self._votes.add(fact.judge, fact.target, fact.says_human)

    def results(self, rounds: int, file: str | None, cut_short: bool = False) -> Results:
        """The standings so far, in seat order."""
        players = tuple(
            Standing(
                name,
                kind,
                frags=self._frags[name],
                deaths=self._deaths[name],
                score=self._frags[name] + self._adjustments[name],
                humanness=self._votes.humanness(name),
                accuracy=self._votes.accuracy(name),
                faults=tuple(sorted(self._faults[name].items())),
            )
            for name, kind in self._kinds.items()
        )
        return Results(self._rules, rounds, file, players, cut_short)
