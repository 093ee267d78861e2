"""What the automatic judges make of each player in each round of some tournaments, and how the bots voted."""

from collections.abc import Iterator, Mapping
from itertools import groupby

import attrs
import numpy as np

from judging.conduct.people_model import PeopleModel, model_of
from judging.neural_gas.library import Library
from judging.neural_gas.nearest import K, KnownGases, Search
from judging.stats.judge_agreement import Said
from judging.votes import humans
from tourney.errors import InputError
from tourney.record.analysis.analyse import Analysis
from tourney.record.fact_reader import FactReader
from tourney.record.facts import Attempt
from tourney.record.fights.rounds import match_of_attempt
from tourney.record.judges import read_judge
from tourney.record.known_players import ENCODING, logs_of_round, starter_logs
from tourney.record.verdicts import judge_matches

MOST_ROUNDS = 24  # evenly spread. Judging one takes about half a second.


@attrs.frozen
class AutomaticVerdicts:
    """Verdicts on the same `rounds`, which index those of an `Analysis`, with players under their pooled names.

    `gas` and `conduct` are the shipped judges', which know none of the players. `programs` has the votes that
    programs cast in play, and `panel` the votes that make humanness.
    """

    rounds: tuple[int, ...]
    gas: list[Said] = attrs.Factory(list)
    conduct: list[Said] = attrs.Factory(list)
    programs: list[Said] = attrs.Factory(list)
    panel: list[Said] = attrs.Factory(list)


def automatic_verdicts(analysis: Analysis) -> AutomaticVerdicts:
    """Of the rounds in tournament files, since a vote log holds no play."""
    rounds = [(index, played.file, played.attempt) for index, played in enumerate(analysis.rounds) if played.attempt]
    rounds = [rounds[i] for i in np.linspace(0, len(rounds) - 1, min(len(rounds), MOST_ROUNDS)).round().astype(int)]
    found, panel = AutomaticVerdicts(tuple(index for index, _, _ in rounds)), humans(analysis.results.kinds)
    gases, model = KnownGases.of(Library(starter_logs(), ENCODING)), model_of(read_judge())
    assert isinstance(model, PeopleModel)
    for path, own in groupby(rounds, lambda each: each[1]):
        with FactReader(path) as file:
            names = {player.name: analysis.names[path].get(player.name, player.name) for player in file.players}
            for index, _, attempt in own:
                found.gas.extend(_said("", index, names, dict(_by_gas(file, attempt, gases))))
                verdicts = judge_matches([match_of_attempt(file, attempt)], model).items()
                says = {name: each.p_human >= 0.5 for name, each in verdicts if each.p_human is not None}
                found.conduct.extend(_said("", index, names, says))
                for vote in attrs.evolve(file.round_tags(attempt), method=analysis.method).votes():
                    if names[vote.judge] not in panel:
                        found.programs.extend(_said(names[vote.judge], index, names, {vote.target: vote.says_human}))
    votes = analysis.votes.where(np.isin(analysis.votes.round, found.rounds))
    rows = np.column_stack([votes.judge, votes.round, votes.target, votes.human, votes.cast - votes.human]).tolist()
    found.panel.extend(Said(votes.judges[by], index, votes.players[on], *counts) for by, index, on, *counts in rows)
    return found


def _said(judge: str, index: int, names: Mapping[str, str], says_human: Mapping[str, bool]) -> list[Said]:
    return [Said(judge, index, names[name], int(says), int(not says)) for name, says in says_human.items()]


def _by_gas(file: FactReader, attempt: Attempt, known: KnownGases) -> Iterator[tuple[str, bool]]:
    try:
        logs = list(logs_of_round(file.samples(attempt), {each.name: (each.name, each.kind) for each in file.players}))
    except (ArithmeticError, ValueError) as error:
        raise InputError(f"{file.path} is damaged: a play log has an impossible sample") from error
    for log in logs:
        if (says := Search(known, log.gas, K).advance().says_human()) is not None:
            yield log.player, says
