"""Keeps the standings up to date as facts come."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from judging.standings import Results, Standing
from judging.vote_table import VoteTable, with_votes
from judging.votes import BallotBox, Rules, Tag
from tourney.record.facts import Fault, Frag, Penalty, Player


class Tally:
    def __init__(self, rules: Rules, players: Sequence[Player]) -> None:
        self._rules = rules
        self._kinds = {player.name: player.kind for player in players}
        self._boxes: list[BallotBox[Tag]] = [BallotBox(rules)]
        self._votes: VoteTable | None = None  # None once it is out of date
        self._frags: Counter[str | None] = Counter()
        self._deaths: Counter[str] = Counter()
        self._adjustments: Counter[str] = Counter()
        self._faults: dict[str, Counter[str]] = defaultdict(Counter)

    def add_player(self, player: Player) -> None:
        self._kinds[player.name], self._votes = player.kind, None

    def begin_round(self) -> None:
        """From now on no tag replaces an earlier one, even if a round's number comes again."""
        self._boxes.append(BallotBox(self._rules))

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
                self._boxes[-1].cast(fact)
                self._votes = None

    @property
    def votes(self) -> VoteTable:
        if self._votes is None:
            names, seats = tuple(self._kinds), {name: seat for seat, name in enumerate(self._kinds)}
            rows = [
                (n, n * len(seats) + seats[vote.target], seats[vote.judge], seats[vote.target], vote.says_human, 1)
                for n, box in enumerate(self._boxes)
                for vote in box.votes()
            ]
            self._votes = VoteTable(names, names, *np.array(rows, np.int64).reshape(-1, 6).T)
        return self._votes

    def standings(self) -> tuple[Standing, ...]:
        """In seat order, without intervals."""
        players = [
            Standing(
                name,
                kind,
                frags=self._frags[name],
                deaths=self._deaths[name],
                score=self._frags[name] + self._adjustments[name],
                faults=tuple(sorted(self._faults[name].items())),
            )
            for name, kind in self._kinds.items()
        ]
        return with_votes(players, self.votes)

    def results(self, rounds: int, file: str | None, cut_short: bool = False) -> Results:
        return Results(self._rules, rounds, file, self.standings(), cut_short)
