"""Adds up a tournament's facts into standings, as it is played and again when its file is scored."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence

import attrs
import numpy as np

from judging.standings import Results, Standing
from judging.vote_table import TagTable, VoteTable, joined, with_votes
from judging.votes import Method, Rules, Tag
from tourney.record.absences import RoundTags
from tourney.record.facts import Absence, Fault, Frag, Penalty, PlayerRecord


class Tally:
    """Running totals of frags, deaths, scores, faults and votes. Without a `method`, the rules pick the votes."""

    def __init__(self, rules: Rules, players: Sequence[PlayerRecord], method: Method | None = None) -> None:
        self._rules, self._method = rules, rules.method_for(method)
        self._kinds = {player.name: player.kind for player in players}
        self._round_index = -1
        self._earlier_votes: list[VoteTable] = []  # by round
        self._earlier_away_votes: Counter[str] = Counter()
        self._tags: list[Tag] = []  # of this round, where an absence that is noticed late can still change the votes
        self._absences: dict[tuple[str, float], Absence] = {}
        self._merged: Collection[str] = ()
        self._votes: VoteTable | None = None  # None once it is out of date
        self._frags: Counter[str | None] = Counter()
        self._deaths: Counter[str] = Counter()
        self._adjustments: Counter[str] = Counter()
        self._faults: dict[str, Counter[str]] = defaultdict(Counter)

    def add_player(self, player: PlayerRecord) -> None:
        self._kinds[player.name], self._votes = player.kind, None

    def begin_round(self, merged_judges: Collection[str] = ()) -> None:
        """Closes the last attempt's votes, so no later tag replaces one. A round played again counts separately."""
        self._earlier_votes.append(self._votes_of_this_round())
        self._earlier_away_votes = self._away_votes
        self._tags, self._absences, self._merged = [], {}, merged_judges
        self._round_index += 1

    def add(self, fact: Frag | Penalty | Tag | Fault | Absence) -> None:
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
                self._tags.append(fact)
                self._votes = None
            case Absence():
                self._absences[fact.player, fact.start], self._votes = fact, None

    def add_all(self, facts: Iterable[Frag | Penalty | Tag | Fault | Absence]) -> None:
        for fact in facts:
            self.add(fact)

    @property
    def _round(self) -> RoundTags:
        return RoundTags(self._rules, self._tags, self._absences.values(), self._merged, self._method)

    @property
    def _away_votes(self) -> Counter[str]:
        return self._earlier_away_votes + Counter(tag.target for tag in self._round.left_out())

    def _votes_of_this_round(self) -> VoteTable:
        table = TagTable.of(self._round.valid_tags(), tuple(self._kinds)).votes(self._method)
        return attrs.evolve(table, round=np.full(len(table), self._round_index))

    @property
    def votes(self) -> VoteTable:
        """Everyone's votes, bots' too. Rounds are numbered from 0, in the order in which they began."""
        if self._votes is None:
            names = tuple(self._kinds)
            self._votes = joined([*self._earlier_votes, self._votes_of_this_round()], names, names)
        return self._votes

    def standings(self) -> tuple[Standing, ...]:
        """In seat order, without intervals."""
        away_votes = self._away_votes
        players = [
            Standing(
                name,
                kind,
                frags=self._frags[name],
                deaths=self._deaths[name],
                score=self._frags[name] + self._adjustments[name],
                faults=tuple(sorted(self._faults[name].items())),
                away_votes=away_votes[name],
            )
            for name, kind in self._kinds.items()
        ]
        return with_votes(players, self.votes)

    def results(self, rounds: int, file: str | None, cut_short: bool = False) -> Results:
        return Results(self._rules, rounds, file, self.standings(), cut_short)
