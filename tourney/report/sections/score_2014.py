"""The reliability-weighted score of BotPrize 2014."""

from judging.stats.results import NOT_ENOUGH, Reliability, Score2014
from judging.votes import Kind
from tourney.report.document import Cell, Column, Document, Group
from tourney.report.wording import DASH, by_kind, listed, named, number, ranked, ranks, who


def add_score_2014(document: Document, score: Score2014) -> None:
    players = {player.name: player for player in score.players}
    kinds = {player.name: player.kind for player in score.players}
    whole = any(player.h is not None for player in score.players)
    exact = {name: player.h if whole else player.fpa for name, player in players.items()}
    # Equal scores can differ in their last bits, having been summed over different judges.
    values = {name: value and round(value, 12) for name, value in exact.items()}
    places = ranks(values, kinds)

    def row(name: str) -> list[Cell]:
        figures = {key: getattr(players[name], key) for key in ("fpa", "tpa", "h")}
        return [places[name], who(name, kinds[name]), *(Cell(number(v, 3), {key: v}) for key, v in figures.items())]

    scores = document.table(
        "score-2014",
        "The 2014 score. FPA and TPA are humanness in the first and the third person, with each judge weighted by "
        f"reliability, and H is their mean. Ranks are by {'H' if whole else 'FPA'}."
        + DASH
        * any(player.h is None for player in score.players),
        [Column("Rank"), Column("Player", "name"), Column("FPA"), Column("TPA"), Column("H")],
        by_kind(ranked(values), kinds, row),
    )
    weights = ""
    if score.judges or score.viewers:
        weights = document.table(
            "reliability-2014",
            "Reliability is right less wrong votes, as a share of all. The weight is that over the panel’s mean, with "
            "a negative reliability taken as zero.",
            [Column("Name", "name"), Column("Reliability"), Column("Weight")],
            [_weights("Judges", "judge", score.judges), _weights("Viewers of clips", "viewer", score.viewers)],
        )
    bots = {name: value for name, value in values.items() if kinds[name] is Kind.BOT and value is not None}
    if not bots:
        finding = f"There is {NOT_ENOUGH} what any entrant’s 2014 score is."
    else:
        best = max(bots.values())
        leaders = listed(named(name) for name, value in bots.items() if value == best)
        figure = "2014 score H" if whole else "first-person half of the 2014 score (FPA)"
        if len(bots) == 1:
            finding = f"Only one entrant, {leaders}, has a {figure}: {number(best, 3)}."
        else:
            finding = f"Among the entrants, the highest {figure} was {number(best, 3)}, for {leaders}."
        finding += " It has no interval."
    document.say(
        finding,
        f"{scores} lists all the players, and {weights} the weights." if weights else "",
        "" if whole else "H needs both halves, each from someone whose reliability is above zero.",
        "Reliability is measured on the very votes that it weights, which pulls humans up and bots down, the more so",
        "the fewer votes each has cast: someone with one vote counts only if it was right.",
    )
    document.sum_up(finding)


def _weights(title: str, role: str, judges: tuple[Reliability, ...]) -> Group:
    return Group(title, [
        [
            Cell(judge.name, {"name": judge.name, "role": role}),
            Cell(number(judge.reliability, 3), {"reliability": judge.reliability}),
            Cell(number(judge.weight, 3), {"weight": judge.weight}),
        ]
        for judge in sorted(judges, key=lambda judge: -judge.reliability)
    ])  # fmt: skip
