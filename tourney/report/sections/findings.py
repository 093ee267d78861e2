"""Sentences drawn from a panel's figures. Each claims only what its interval supports."""

from collections.abc import Iterable, Sequence

from judging.stats.results import NOT_ENOUGH, PlayerStats, Verdict
from judging.votes import Kind
from tourney.plurals import count
from tourney.report.sections.humanness import ReportPanel
from tourney.report.wording import (
    KINDS,
    heading,
    listed,
    named,
    number,
    points,
    quoted,
    with_interval,
)


def on_leader(panel: ReportPanel) -> str:
    bots = [(player, player.votes) for player in panel.players.values() if player.kind is Kind.BOT and player.votes]
    if not bots:
        return "No entrant received a vote."
    (first, votes), others = bots[0], bots[1:]
    if len(tied := [player for player, share in bots if share.value == votes.value]) > 1:
        leaders = listed(with_interval(named(player.name), player.humanness) for player in tied)
        return f"Among the entrants, the highest humanness, {points(votes.value)}%, was shared by {leaders}."
    figure = f"{votes.count:,} of {count(votes.of, 'vote')}, or "
    figure += (
        quoted(first.humanness)
        if first.humanness
        else f"{points(votes.value)}% (not enough to say how precise that is)"
    )
    if not others:
        return f"The one entrant that received votes, {named(first.name)}, was called human in {figure}."
    return f"Among the entrants, {named(first.name)} had the highest humanness: {figure}."


def on_average(panel: ReportPanel) -> str:
    if (humans := panel.stats.humans) is None:
        return f"No vote was cast on {panel.humans}, so there is nothing to compare the bots with."
    return f"{panel.humans.capitalize()} were called human in {points(humans.value)}% of {count(humans.of, 'vote')}."


def on_ranges(panel: ReportPanel) -> str:
    groups = {kind: [p.votes.value for p in panel.stats.players if p.kind is kind and p.votes] for kind in KINDS}
    ranges = (f"{_range(shares)} for the {heading(kind).lower()}" for kind, shares in groups.items() if shares)
    return f"{panel.figure} lay {listed(ranges)}."


def on_prize(panel: ReportPanel) -> str:
    entrants = [(player, player.prize) for player in panel.players.values() if player.prize]
    if not entrants:
        return ""
    half = [player for player, prize in entrants if prize.half]
    average = [player for player, prize in entrants if prize.humans_average]
    if not panel.stats.humans:
        sentence = f"The prize’s bar of 50% was reached by {_names(half)}."
    elif half == average:
        bars = f"of the prize’s bars, 50% and the average of {panel.humans}"
        sentence = f"Both {bars}, were reached by {_names(half)}." if half else f"No entrant reached either {bars}."
    else:
        sentence = (
            f"The prize’s bar of 50% was reached by {_names(half)}; its other bar, the average of {panel.humans}, "
            f"by {_names(average)}."
        )
    unsure = [player for player in half if player.humanness is None or player.humanness.low < 0.5]
    return sentence + f" For {_names(unsure)}, the votes do not rule out a true figure below 50%." * bool(unsure)


def on_verdicts(panel: ReportPanel) -> str:
    """Of the entrants: natives are in the table."""
    bots = [player for player in panel.players.values() if player.kind is Kind.BOT]
    gaps = [(player, player.gap.value) for player in bots if player.verdict is Verdict.DISTINGUISHABLE and player.gap]
    equivalent = [player for player in bots if player.verdict is Verdict.EQUIVALENT]
    unsettled = [player for player in bots if player.verdict is Verdict.TOO_FEW_VOTES]
    if bots and bots == unsettled:
        return (
            f"There are too few votes to say whether {'any entrant' if bots[1:] else _names(bots)} differs from "
            f"{panel.humans}, or is equivalent to them within {panel.points}. That is no evidence of likeness."
        )
    sentences = [
        f"The votes distinguish {_names(group)} from {panel.humans}, as {way} often called human."
        for way, group in (("less", [p for p, gap in gaps if gap < 0]), ("more", [p for p, gap in gaps if gap > 0]))
        if group
    ]
    if equivalent:
        sentences.append(
            f"The votes show {_names(equivalent)} to be equivalent to {panel.humans} within {panel.points}."
        )
    if unsettled:
        sentences.append(f"For {_names(unsettled)} there are too few votes to show either a difference or equivalence.")
    return " ".join(sentences)


def on_chance_verdicts(panel: ReportPanel) -> str:
    tested = sum(player.gap is not None for player in panel.stats.players)
    if tested < 2 or all(player.verdict is not Verdict.DISTINGUISHABLE for player in panel.stats.players):
        return ""
    return "Several bots are tested with no correction for their number, so a narrow difference may be chance."


def on_humans_adjusted(panel: ReportPanel) -> str:
    humans = panel.stats.humans_adjusted
    return f"Adjusted for who judged whom, {panel.humans} average {quoted(humans)}." if humans else ""


def on_judges(panel: ReportPanel) -> str:
    rated = {j.name: j.balanced_accuracy for j in panel.stats.judges if j.on_panel and j.balanced_accuracy}
    if not rated:
        return f"There is {NOT_ENOUGH} how well the {panel.voter}s told humans from bots."
    if len(rated) == 1:
        ((name, estimate),) = rated.items()
        return f"The balanced accuracy of the {panel.voter} {named(name)} was {quoted(estimate)}; guessing gives 50%."
    spread = _range(estimate.value for estimate in rated.values())
    sentence = f"The {panel.voter}s’ balanced accuracy lay {spread}, where guessing gives 50%."
    above = listed(map(named, _better_than_guessing(panel)))
    sentence += f" By the 95% intervals, {above or 'none of them'} did clearly better than that."
    return sentence + " Guessing alone passes that test about once in 40." * bool(above)


def on_guessing(panel: ReportPanel) -> str:
    equivalent = any(player.verdict is Verdict.EQUIVALENT for player in panel.stats.players)
    if not equivalent or panel.stats.paired or _better_than_guessing(panel):
        return ""
    return f"No {panel.voter} is shown to have done better than guessing, and guessing makes every bot equivalent."


def _better_than_guessing(panel: ReportPanel) -> list[str]:
    # An interval that is printed as starting at 50.0 does not count.
    judges = (judge for judge in panel.stats.judges if judge.on_panel)
    return [judge.name for judge in judges if judge.balanced_accuracy and round(judge.balanced_accuracy.low, 3) > 0.5]


def on_constant_judges(panel: ReportPanel) -> str:
    names = []
    for judge in panel.stats.judges:
        if judge.on_panel and judge.hits and judge.false_alarms:
            votes = judge.hits + judge.false_alarms
            names += [named(judge.name)] * (votes.count in (0, votes.of))
    where = " on clips" * (panel.showing == "clip")
    return f"Humans and bots alike got the same verdict every time{where} from {listed(names)}." if names else ""


def on_agreement(panel: ReportPanel, unit: str) -> str:
    if (agreement := panel.stats.agreement) is None:
        return f"There is {NOT_ENOUGH} how well the {panel.voter}s agreed."
    limits = f" (95% interval {number(agreement.low, 2)} to {number(agreement.high, 2)})" * (agreement.low is not None)
    return (
        f"Of {count(agreement.pairs, 'pair')} of votes on the same {unit}, {points(agreement.observed)}% agreed. "
        f"Krippendorff’s α is {number(agreement.alpha, 2)}{limits}, where 0 is chance and 1 is full agreement."
    )


def _range(shares: Iterable[float]) -> str:
    ordered = sorted(shares)
    low, high = points(ordered[0]), points(ordered[-1])
    return f"at {low}%" if low == high else f"between {low} and {high}%"


def _names(players: Sequence[PlayerStats]) -> str:
    return listed(named(player.name) for player in players) or "no entrant"
