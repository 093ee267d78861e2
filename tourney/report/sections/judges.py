"""How well each judge told humans from bots, and what each said of each player."""

from collections.abc import Mapping
from functools import partial

from judging.standings import Share
from judging.stats.results import JudgeStats
from judging.votes import Kind
from tourney.report.document import Cell, Column, Document, Group
from tourney.report.interval_plot import Scale, interval_plots, shortened
from tourney.report.sections.humanness import ReportPanel
from tourney.report.wording import (
    DASH,
    KINDS,
    by_kind,
    estimate_cells,
    heading,
    in_order,
    number,
    points,
    ranked,
    share_cell,
)

_MOST_IN_MATRIX = 32


def add_judges(document: Document, panel: ReportPanel, key: str) -> str:
    judges = {judge.name: judge for judge in panel.stats.judges}
    names = ranked({name: judge.accuracy.value for name, judge in judges.items()})
    kinds = {name: judge.kind for name, judge in judges.items() if judge.kind}
    on_panel = {judge.kind for judge in judges.values() if judge.on_panel}
    order = sorted(KINDS, key=lambda kind: kind not in on_panel)
    groups = [
        Group(
            "" if kind is None else heading(kind) + ("" if kind in on_panel else " (votes not counted in humanness)"),
            [_row(judges[name]) for name in names if judges[name].kind is kind],
        )
        for kind in [*order, None]
    ]
    columns = [
        Column("Judge" if kinds else "Viewer", "name"),
        Column("Votes", span="Right"),
        Column("%", span="Right"),
    ]
    for span, unit in (("Balanced accuracy", "%"), ("Sensitivity", "d′"), ("Criterion", "c")):
        columns += [Column(unit, span=span), Column("95% interval", span=span)]
    caption = (
        f"The {'judges' if kinds else 'viewers of clips'}, by accuracy. Balanced accuracy is the mean of the "
        "accuracies on humans and on bots. A d′ of 0 is guessing. A criterion above 0 leans toward saying bot, and "
        "below 0 toward human."
    )
    if any(judge.d_prime is None for judge in judges.values()):
        caption += DASH
    labels = document.table(key, caption, columns, groups)
    rated = [name for name in names if name in kinds and judges[name].balanced_accuracy]
    if rated:
        scales = [
            Scale(
                "Balanced accuracy (%)", {n: judges[n].balanced_accuracy for n in rated}, 100, (0, 100), {"chance": 0.5}
            ),
            Scale("Sensitivity d′", {n: judges[n].d_prime for n in rated}, lines={"chance": 0}),
            Scale("Criterion c (higher: says bot)", {n: judges[n].criterion for n in rated}, lines={"no bias": 0}),
        ]
        caption = f"The judges’ accuracy, sensitivity and bias, with 95% intervals.{shortened(rated)}"
        labels += ", " + document.figure(key, caption, *interval_plots(document.mark, rated, kinds, scales, order))
    return labels


def _row(judge: JudgeStats) -> list[Cell]:
    two_places, right = partial(number, decimals=2), judge.accuracy
    counts = {**share_cell("hits", judge.hits).data, **share_cell("false_alarms", judge.false_alarms).data}
    return [
        Cell(judge.name, {"name": judge.name, "kind": judge.kind, "in_humanness": judge.on_panel}),
        share_cell("right", right),
        Cell(
            points(right.value),
            {**estimate_cells("accuracy", judge.accuracy_estimate)[0].data, **counts},
        ),
        *estimate_cells("balanced_accuracy", judge.balanced_accuracy),
        *estimate_cells("d_prime", judge.d_prime, two_places),
        *estimate_cells("criterion", judge.criterion, two_places),
    ]


def add_matrix(document: Document, panel: ReportPanel, shares: Mapping[tuple[str, str], Share]) -> str:
    cast = {judge.name: judge.accuracy.of for judge in panel.stats.judges if judge.on_panel}
    judges = sorted(ranked(cast)[:_MOST_IN_MATRIX], key=list(panel.players).index)
    kinds: dict[str, Kind] = panel.kinds

    def cell(judge: str, player: str) -> Cell:
        if (share := shares.get((judge, player))) is None:
            return Cell("")
        votes = share_cell("said_human", share, tinted=True)
        return Cell(votes.text, {"judge": judge, "player": player, "kind": kinds[player], **votes.data}, votes.tint)

    players = in_order([name for name, player in panel.players.items() if player.votes], kinds)
    caption = f"Judge by player: how many of each {panel.voter}’s votes on each player said human. A blank is no vote."
    if len(cast) > len(judges):
        caption += f" Of {len(cast):,} judges, these are the {len(judges)} with the most votes."
    columns = [Column("Player", "name"), *(Column(judge, span="Judge") for judge in judges)]
    rows = by_kind(players, kinds, lambda player: [Cell(player), *(cell(judge, player) for judge in judges)])
    return document.table("judge-by-player", caption, columns, rows, shading="a larger share")
