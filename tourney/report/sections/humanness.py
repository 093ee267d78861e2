"""What a panel made of the players: the ranking, the prize, and each bot against the humans."""

from functools import partial

import attrs

from judging.stats.results import Panel, PlayerStats
from judging.votes import Kind
from tourney.report.document import Cell, Column, Document
from tourney.report.interval_plot import Scale, interval_plots, shortened
from tourney.report.wording import DASH, NONE, by_kind, estimate_cells, points, ranked, ranks, share_cell, who

_ESTIMATE = ("%", "95% interval")


@attrs.frozen
class ReportPanel:
    """A panel's figures, with the words that the report uses for it. `key` starts the names of its files."""

    stats: Panel
    margin: float
    key: str
    voter: str  # such as "human judge"
    humans: str  # such as "the humans"

    @property
    def players(self) -> dict[str, PlayerStats]:
        """The most human first."""
        players = {player.name: player for player in self.stats.players}
        return {name: players[name] for name in ranked(self.shares)}

    @property
    def shares(self) -> dict[str, float | None]:
        return {player.name: player.votes.value if player.votes else None for player in self.stats.players}

    @property
    def figure(self) -> str:
        return "Humanness" if self.key == "humanness" else f"{self.key.capitalize()} humanness"

    @property
    def where(self) -> str:
        return "in play" if self.key == "humanness" else "on pairs of clips" if self.stats.paired else "on clips"

    @property
    def showing(self) -> str:
        return "round" if self.key == "humanness" else "clip"

    @property
    def kinds(self) -> dict[str, Kind]:
        return {player.name: player.kind for player in self.stats.players}

    @property
    def voters(self) -> int:
        return sum(judge.on_panel for judge in self.stats.judges)

    @property
    def votes(self) -> int:
        return sum(player.votes.of for player in self.stats.players if player.votes)

    @property
    def points(self) -> str:
        return f"{self.margin * 100:g} percentage points"


def add_ranking(document: Document, panel: ReportPanel, with_prize: bool) -> str:
    """Returns the labels of what it added."""
    players, kinds, places = panel.players, panel.kinds, ranks(panel.shares, panel.kinds)
    with_prize = with_prize and any(player.prize for player in players.values())

    def row(name: str) -> list[Cell]:
        player = players[name]
        value, limits = estimate_cells("humanness", player.humanness)
        share = player.votes.value if player.votes else None
        return [
            places[name],
            who(name, player.kind),
            share_cell("said_human", player.votes),
            Cell(f"{player.judges:,}", {"judges": player.judges}),
            Cell(points(share), {**value.data, "humanness": share}),
            limits,
            *(_prize_cells(player) if with_prize else ()),
        ]

    columns = [
        Column("Rank"),
        Column("Player", "name"),
        Column("Said human"),
        Column(f"{panel.voter.split()[-1].capitalize()}s"),
    ]
    columns += [Column(title, span="Humanness") for title in _ESTIMATE]
    columns += [Column(title, span="Reaches the bar") for title in ("50%", "Average") if with_prize]
    caption = f"{panel.figure}: the share of the {panel.voter}s’ votes on each player that said human."
    if panel.stats.paired:
        caption = f"{panel.figure}: the share of the pairs in which each bot was taken for the human."
    caption += " Kinds are ranked apart."
    caption += f" Intervals allow for votes that share a {panel.voter.split()[-1]} or a {panel.showing}."
    if with_prize:
        caption += f" The prize’s two bars are 50% and the average of {panel.humans}; they ignore the interval."
    if any(player.humanness is None for player in players.values()):
        caption += DASH
    labels = document.table(panel.key, caption, columns, by_kind(list(players), kinds, row))
    if any(player.humanness for player in players.values()):
        lines = {"50%": 0.5} | ({f"average of {panel.humans}": panel.stats.humans.value} if panel.stats.humans else {})
        scale = Scale(f"{panel.figure} (%)", {name: p.humanness for name, p in players.items()}, 100, (0, 100), lines)
        caption = f"{panel.figure} of each player, with 95% intervals. The solid line is 50%"
        caption += f", and the dashed one the average of {panel.humans}." if panel.stats.humans else "."
        caption += shortened(list(players))
        labels += ", " + document.figure(panel.key, caption, *interval_plots(document.mark, [*players], kinds, [scale]))
    return labels


def add_verdicts(document: Document, panel: ReportPanel) -> str:
    players, kinds = panel.players, panel.kinds
    names = ranked({name: p.adjusted.value if p.adjusted else None for name, p in players.items()})

    def row(name: str) -> list[Cell]:
        player = players[name]
        gap = estimate_cells("gap", player.gap, partial(points, sign=True))
        if player.verdict is None:
            gap = [attrs.evolve(cell, text="") for cell in gap]
        verdict = Cell(player.verdict or "", {"verdict": player.verdict, "margin": panel.margin})
        return [who(name, player.kind), *estimate_cells("adjusted", player.adjusted), *gap, verdict]

    columns = [Column("Player", "name"), *(Column(title, span="Adjusted humanness") for title in _ESTIMATE)]
    columns += [*(Column(title, span="Gap") for title in ("Points", "95% interval")), Column("Verdict", "word")]
    caption = (
        f"{panel.figure} of each bot against that of {panel.humans}. It is adjusted as if every {panel.voter} had met "
        f"every player equally often. The gap is the bot’s figure less {'50%' if panel.stats.paired else 'theirs'}. "
        "The margin of equivalence is "
        f"{panel.points}."
    )
    caption += DASH * any(player.adjusted is None or (player.verdict and not player.gap) for player in players.values())
    key = f"{panel.key}-verdicts"
    labels = document.table(key, caption, columns, by_kind(names, kinds, row))
    bots = [name for name in names if players[name].verdict]
    if any(players[name].gap for name in bots):
        gaps = {name: players[name].gap for name in bots}
        level = "50%" if panel.stats.paired else f"that of {panel.humans}"
        title = f"Adjusted {panel.figure.lower()}, less {level} (percentage points)"
        scale = Scale(title, gaps, 100, lines={"no gap": 0}, band=(-panel.margin, panel.margin))
        caption = (
            f"Each bot’s gap to {panel.humans}, with 95% intervals. Left of zero, it was called human less often than "
            f"they were. The grey band is the margin of {panel.points}.{shortened(bots)}"
        )
        labels += ", " + document.figure(key, caption, *interval_plots(document.mark, bots, kinds, [scale]))
    return labels


def _prize_cells(player: PlayerStats) -> list[Cell]:
    reached = (player.prize.half, player.prize.humans_average) if player.prize else (None, None)
    absent = NONE if player.kind is Kind.BOT else ""
    return [
        Cell(absent if value is None else "yes" if value else "no", {key: value})
        for key, value in zip(("reaches_half", "reaches_humans_average"), reached, strict=True)
    ]
