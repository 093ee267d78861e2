"""Finds the rounds of a log's rows, in a tournament that tourney itself ran on the BotPrize mod.

There a player joins under one name all evening, so only the mod's aliases tell the rounds apart.
"""

from collections import defaultdict
from collections.abc import Sequence

from judging.names import plain_name
from judging.votes import Kind
from tourney.record.fact_reader import FactReader
from tourney.record.facts import Attempt
from tourney.record.vote_logs.join_names import ALIAS_REPEATED, join_names
from tourney.record.vote_logs.rows import LoggedPlayer

_Pair = tuple[LoggedPlayer, LoggedPlayer]


class ModRounds:
    """Says which attempt each of a match's players was in, and whose seat they had."""

    def __init__(self, file: FactReader) -> None:
        self._kinds = {p.name: Kind.BOT if p.kind is Kind.STAND_IN else p.kind for p in file.players}
        self._by_join_name = {plain_name(joined): name for name, joined in join_names(self._kinds).items()}

    def name_of(self, player: LoggedPlayer, attempt: Attempt) -> str | None:
        if player.kind is Kind.NATIVE:
            natives = (name for name in attempt.aliases if self._kinds[name] is Kind.NATIVE)
            return next((name for name in natives if _has_alias(player, attempt, name)), None)
        name = self._by_join_name.get(plain_name(player.name), "")
        return name if name in attempt.aliases and self._kinds[name] is player.kind else None

    def attempts_of(self, pairs: Sequence[_Pair], on_the_map: Sequence[Attempt]) -> list[Attempt | None]:
        """For each judge and target. Two matches share a map and time if the server was started again at once."""
        players = {player for pair in pairs for player in pair}
        # One alias can recur by chance.
        enough = 2 if sum(player.kind is not Kind.HUMAN for player in players) > 1 else 1
        places = defaultdict[LoggedPlayer, set[int]](set)  # indexes of the attempts that each may have been in
        for at, attempt in enumerate(on_the_map):
            fitting = [player for player in players if self._fits(player, attempt)]
            for player in fitting if len(fitting) >= enough else ():
                places[player].add(at)
        met = defaultdict[LoggedPlayer, set[int]](set)  # the file may lack a person's alias
        for one, other in {*pairs, *(pair[::-1] for pair in pairs)}:
            met[one] |= places[other] if len(places[other]) == 1 else set()

        def attempt_of(pair: _Pair) -> Attempt | None:
            known = [place for player in pair if (place := places[player] or met[player])]
            common = set.intersection(*known) if known else set()
            return on_the_map[common.pop()] if len(common) == 1 else None

        return list(map(attempt_of, pairs))

    def _fits(self, player: LoggedPlayer, attempt: Attempt) -> bool:
        name = self.name_of(player, attempt)
        return name is not None and _has_alias(player, attempt, name)


def _has_alias(player: LoggedPlayer, attempt: Attempt, name: str) -> bool:
    return plain_name(attempt.aliases[name].rstrip(ALIAS_REPEATED)) == plain_name(player.alias)
