"""How the automatic judges did on the players of these tournaments, and how well they agreed with the human judges."""

from collections.abc import Mapping, Sequence, Set
from functools import partial

from judging.standings import Share
from judging.stats.judge_agreement import JudgeScore, Said, score_judge
from judging.votes import Kind, humans
from tourney.plurals import count
from tourney.record.analysis.analyse import Analysis
from tourney.record.analysis.automatic_verdicts import automatic_verdicts
from tourney.report.document import Cell, Column, Document, Group
from tourney.report.wording import DASH, by_kind, estimate_cells, in_order, marked, number, quoted, share_cell, who

_GAS, _CONDUCT = "neural gas", "conduct judge"

Judges = Mapping[str, Sequence[Said]]


def add_automatic_judges(document: Document, analysis: Analysis) -> None:
    """Adds nothing unless people, or stand-ins in their seats, played in a tournament file."""
    kinds, rehearsal = analysis.results.kinds, analysis.results.rehearsal
    if not (human := humans(kinds)) or not any(played.attempt for played in analysis.rounds):
        return
    found = automatic_verdicts(analysis)
    if not (found.gas or found.conduct or found.programs):
        return
    people, panel = ("synthetic stand-ins", "synthetic judges") if rehearsal else ("people", "human judges")
    shipped = {_GAS: found.gas, _CONDUCT: found.conduct}
    voters = in_order(sorted({vote.judge for vote in found.programs}), kinds)
    programs = {marked(name, kinds[name]): [vote for vote in found.programs if vote.judge == name] for name in voters}
    groups = {
        "From the recorded play": shipped,
        "Programs that voted in play": programs,
        "For comparison": {panel: found.panel} if found.panel else {},
    }
    scores = {
        title: {name: score_judge(said, found.panel, human) for name, said in judges.items()}
        for title, judges in groups.items()
    }
    accuracy = _add_accuracy(document, groups, scores, human, people)
    agreement = _add_agreement(document, scores, panel) if found.panel else ""
    players = _add_players(document, {**shipped, panel: found.panel}, kinds)
    recorded = sum(played.attempt is not None for played in analysis.rounds)
    document.say(
        "The neural gas and the conduct judge, as they come with tourney, judged each player in each round from the",
        f"recorded play ({accuracy}, {players}). Neither has learned from these tournaments.",
        "The conduct judge says human at a probability of a half or more.",
        f"That covers {len(found.rounds)} of the {recorded:,} rounds, evenly spread." * (len(found.rounds) < recorded),
        *(_finding(name, score, people, panel) for name, score in scores["From the recorded play"].items()),
    )
    document.say(
        f"{agreement} compares each verdict with the {panel}’ votes on the same player in the same round."
        if agreement
        else f"No {panel[:-1]} voted, so there is no agreement to measure.",
        "Intervals resample whole players, so they allow for other players, but not for other judges.",
        "This is a rehearsal: the figures are synthetic, and say nothing of how any judge does on people." * rehearsal,
    )


def _finding(name: str, score: JudgeScore, people: str, panel: str) -> str:
    if not score.on_humans:
        return f"The {name} saw too little of the {people} to judge them."
    agreed = f", and agreed with {quoted(score.agreement)} of the {panel}’ votes" if score.agreement else ""
    return f"The {name} called the {people} human in {quoted(score.on_humans)} of its verdicts on them{agreed}."


def _said_human(said: Sequence[Said]) -> Share | None:
    return Share(sum(each.human for each in said), sum(each.human + each.bot for each in said)) if said else None


def _estimates(*spans: tuple[str, str]) -> list[Column]:
    return [Column(heading, span=span) for span, unit in spans for heading in (unit, "95% interval")]


def _add_accuracy(
    document: Document, groups: Mapping[str, Judges], scores: Mapping[str, Mapping[str, JudgeScore]], human: Set[str],
    people: str,
) -> str:  # fmt: skip
    def row(name: str, said: Sequence[Said], score: JudgeScore) -> list[Cell]:
        on_humans = sum(each.human + each.bot for each in said if each.player in human)
        on_bots = sum(each.human + each.bot for each in said) - on_humans
        return [
            Cell(name, {"judge": name}),
            Cell(f"{on_humans:,} + {on_bots:,}", {"verdicts_on_humans": on_humans, "verdicts_on_bots": on_bots}),
            *estimate_cells("right_on_humans", score.on_humans),
            *estimate_cells("right_on_bots", score.on_bots),
            *estimate_cells("balanced_accuracy", score.balanced_accuracy),
        ]

    spans = (f"Right on {people.split()[-1]}", "%"), ("Right on bots", "%"), ("Balanced accuracy", "%")
    rows = [Group(title, [row(n, said, scores[title][n]) for n, said in of.items()]) for title, of in groups.items()]
    caption = (
        f"The automatic judges against the truth. Verdicts are those on {people} + those on bots. Balanced accuracy "
        f"is the mean of the two accuracies, so guessing scores 50%.{DASH}"
    )
    columns = [Column("Judge", "name"), Column("Verdicts"), *_estimates(*spans)]
    return document.table("automatic-judges", caption, columns, rows)


def _add_agreement(document: Document, scores: Mapping[str, Mapping[str, JudgeScore]], panel: str) -> str:
    def row(name: str, score: JudgeScore) -> list[Cell]:
        return [
            Cell(name, {"judge": name}),
            Cell(number(score.pairs), {"pairs": score.pairs}),
            *estimate_cells("agreement", score.agreement),
            *estimate_cells("kappa", score.kappa, partial(number, decimals=2)),
        ]

    caption = (
        f"Agreement with the {panel}’ votes. A pair is one verdict and one vote. Cohen’s κ is 0 for the agreement "
        f"that chance would give, and 1 if all agree. In the last row the {panel} are paired with one another, in "
        f"both orders.{DASH}"
    )
    columns = [Column("Judge", "name"), Column("Pairs"), *_estimates(("Agreed", "%"), ("Beyond chance", "κ"))]
    rows = [Group(title, [row(name, score) for name, score in of.items()]) for title, of in scores.items()]
    return document.table("automatic-judges-agreement", caption, columns, rows)


def _add_players(document: Document, judges: Judges, kinds: Mapping[str, Kind]) -> str:
    def row(player: str) -> list[Cell]:
        shares = (_said_human([each for each in said if each.player == player]) for said in judges.values())
        return [who(player, kinds[player]), *map(partial(share_cell, tinted=True), ("gas", "conduct", "votes"), shares)]

    judged = {each.player for said in judges.values() for each in said}
    columns = [Column("Player", "name"), *(Column(name.capitalize(), span="Said human") for name in judges)]
    caption = f"How many of the verdicts on each of {count(len(judged), 'player')} said human.{DASH}"
    rows = by_kind([name for name in kinds if name in judged], kinds, row)
    return document.table("automatic-judges-by-player", caption, columns, rows)
