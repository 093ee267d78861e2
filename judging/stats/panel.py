"""From a table of votes to every figure about the players and the judges."""

from collections.abc import Iterable, Mapping

import attrs
import numpy as np

from judging.standings import Figure, Results, Share
from judging.stats.agreement import agreement
from judging.stats.cells import Cells
from judging.stats.contrasts import MAX_ENTRANTS, contrasts
from judging.stats.detection import judge
from judging.stats.intervals import Intervals
from judging.stats.results import Estimate, JudgeStats, Panel, PlayerStats, Prize, Verdict
from judging.stats.vote_model import VoteModel
from judging.vote_table import Bools, VoteTable, among, shares, totals
from judging.votes import Kind, humans

MAX_PLAYERS = 2000
MAX_PAIRS = 4_000_000


def assess(
    votes: VoteTable, kinds: Mapping[str, Kind], margin: float, *, viewers: bool = False, paired: bool = False
) -> Panel:
    """Every figure that the votes give. The panel is the human judges or, with `viewers`, all who voted.

    A `paired` vote says whether a bot was taken for the human when it was shown beside one.
    """
    human_names = humans(kinds)
    is_human = among(votes.players, human_names)
    counted = votes if viewers else votes.by_humans(kinds)
    received = counted.humanness()
    on_humans = [share for share, human in zip(received, is_human, strict=True) if share and human]
    average = sum(on_humans[1:], on_humans[0]) if on_humans else None
    judges_met = np.bincount(counted.pairs()[1], minlength=len(votes.players)).tolist()
    players = [
        PlayerStats(
            name,
            kinds[name],
            share,
            judges,
            verdict=None if name in human_names else Verdict.TOO_FEW_VOTES,
            prize=prize(share, average) if share and kinds[name] is Kind.BOT and not viewers else None,
        )
        for name, share, judges in zip(votes.players, received, judges_met, strict=True)
    ]
    humans_adjusted = agreed = model = None
    columns: dict[str, int] = {}
    if _discerning_judges(counted, viewers) > 1:
        agreed = agreement(counted)
        if not is_too_large(counted):
            model = VoteModel(Cells(counted, is_human))
            humans_adjusted = _add_intervals(players, model.cells, Intervals(model, of_clips=viewers), margin, paired)
            columns = {players[n].name: c for c, n in enumerate(model.cells.players) if players[n].adjusted}
    entrants = [player.name for player in players if player.kind is Kind.BOT]
    compared = contrasts(entrants, columns, model) if len(entrants) <= MAX_ENTRANTS else None
    one_round = bool(model and compared and not model.shared.rounds.df.any())
    judges = _judges(votes, is_human, kinds, viewers)
    return Panel(tuple(players), tuple(judges), average, humans_adjusted, agreed, compared, one_round, paired)


def with_intervals(results: Results, panel: Panel) -> Results:
    """The standings with the panel's intervals, so that every output shows the same ones."""
    estimates: dict[Figure, dict[str, Estimate | None]] = {
        "humanness": {player.name: player.humanness for player in panel.players},
        "accuracy": {judge.name: judge.accuracy_estimate for judge in panel.judges},
    }
    players = (
        attrs.evolve(p, intervals={key: (e.low, e.high) for key in estimates if (e := estimates[key].get(p.name))})
        for p in results.players
    )
    return attrs.evolve(results, players=tuple(players))


def is_too_large(votes: VoteTable) -> bool:
    """Whether the matrix of judges by players, which the intervals need, would be over the limits."""
    judges, players = (int(np.count_nonzero(np.bincount(column))) for column in (votes.judge, votes.target))
    return players > MAX_PLAYERS or judges * players > MAX_PAIRS


def prize(votes: Share, average: Share | None) -> Prize:
    reaches_average = votes.count * average.of >= average.count * votes.of if average else None
    return Prize(2 * votes.count >= votes.of, reaches_average)


def verdict(gap: Estimate | None, margin: float) -> Verdict:
    """A gap that is certainly within the margin is equivalent, even if it is certainly not zero."""
    # Near 0 or 100% an interval is short on its outer side, which with few votes would make equivalence too easy.
    if gap and abs(gap.value) + max(gap.value - gap.low, gap.high - gap.value) < margin:
        return Verdict.EQUIVALENT
    if gap and not gap.low <= 0 <= gap.high:
        return Verdict.DISTINGUISHABLE
    return Verdict.TOO_FEW_VOTES


def _discerning_judges(votes: VoteTable, viewers: bool) -> int:
    """How many judges did not always say the same. A study may ask each viewer for just one vote."""
    human, cast = totals(votes.judge, votes.human), totals(votes.judge, votes.cast)
    once = (cast == 1) & (viewers and 0 < human.sum() < cast.sum())
    return int((((human > 0) & (human < cast)) | once).sum())


def _add_intervals(
    players: list[PlayerStats], cells: Cells, intervals: Intervals, margin: float, paired: bool
) -> Estimate | None:
    """Gives intervals to the players whom two or more judged, and returns the humans' adjusted average."""
    humans = intervals.humans if cells.count[:, cells.is_human].any(axis=1).sum() > 1 else None
    for column, number in enumerate(cells.players):
        if players[number].judges > 1:
            player = attrs.evolve(players[number], humanness=intervals.raw[column], adjusted=intervals.adjusted[column])
            gap = intervals.gaps[column] if humans and intervals.gaps else None
            if paired:
                gap = Estimate(*(share - 0.5 for share in attrs.astuple(intervals.adjusted[column])))
            if player.verdict and gap:
                player = attrs.evolve(player, gap=gap, verdict=verdict(gap, margin))
            players[number] = player
    return humans


def _judges(votes: VoteTable, is_human: Bools, kinds: Mapping[str, Kind], viewers: bool) -> Iterable[JudgeStats]:
    panel = set(votes.judges) if viewers else humans(kinds)
    side, sides = votes.judge * 2 + is_human[votes.target], 2 * len(votes.judges)
    said = shares(side, votes.human, votes.cast, sides)
    # Where every tag is a vote, a run of them on one player is one judgment with more weight (Kish's effective size).
    independent = totals(side, votes.cast, sides) ** 2 / np.maximum(totals(side, votes.cast**2, sides), 1)
    for number, (name, accuracy) in enumerate(zip(votes.judges, votes.accuracy(kinds), strict=True)):
        if accuracy:
            own, kind = slice(2 * number, 2 * number + 2), None if viewers else kinds[name]
            yield judge(name, kind, name in panel, accuracy, said[own], independent[own].tolist())
