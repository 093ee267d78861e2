"""Who was excluded, and the results with and without them."""

from collections.abc import Iterator, Mapping, Sequence

import attrs

from judging.stats.results import Contrast, Panel
from tourney.plurals import count
from tourney.record.analysis.analyse import Analysis
from tourney.report.document import Cell, Column, Document, Group
from tourney.report.sections.contrasts import contrast_cells, judged_pairs, pair_cell
from tourney.report.sections.humanness import ReportPanel
from tourney.report.wording import DASH, NONE, both, by_kind, estimate_cells, listed, named, points, share_cell

_TITLES = {"": "With exclusions", "everyone_": "Without exclusions", "first_rules_": "By the first rules"}


def add_exclusions(document: Document, analysis: Analysis, panels: Sequence[ReportPanel | None]) -> None:
    """`panels` are in the order of `Panels`."""
    others = {"everyone_": analysis.with_everyone, "first_rules_": analysis.by_first_rules}
    if not any(others.values()):
        return
    document.begin("With and without exclusions")
    labels, changed = [], list[str]()
    for place, panel in enumerate(panels):
        versions = {key: stats for key, each in others.items() if each and (stats := list(each)[place])}
        if panel and any(stats != panel.stats for stats in versions.values()):
            labels += _add_tables(document, panel, {"": panel.stats, **versions})
            changed += dict.fromkeys(text for stats in versions.values() for text in _changes(panel, stats))
    outcome = f"The choice of exclusions changes {listed(changed)}." if changed else ""
    finding = outcome or "No conclusion depends on the exclusions."
    without = "without exclusions" + " and by the rules as first fixed" * bool(analysis.by_first_rules)
    left_out = f"Every other figure leaves out {count(len(analysis.excluded), 'excluded judge')}."
    tables = both(labels[0], labels[-1], "to" if labels[2:] else "and") if labels[1:] else "".join(labels)
    document.say(
        left_out, f"For the results {without}, see {tables}." * bool(labels), finding, _add_names(document, analysis)
    )
    document.cautions.append(f"The figures leave out {count(len(analysis.excluded), 'excluded judge')}. {finding}")


def _add_names(document: Document, analysis: Analysis) -> str:
    rows = [
        [Cell(name, {"name": name}), Cell("; ".join(why), {"reasons": "; ".join(why)})]
        for name, why in analysis.excluded.items()
    ]
    if not rows:
        return ""
    columns = [Column("Judge", "name"), Column("Reasons", "prose")]
    return f"{document.table('excluded', 'Who was excluded, and why.', columns, [Group('', rows)])} lists the excluded."


def _add_tables(document: Document, panel: ReportPanel, versions: Mapping[str, Panel]) -> list[str]:
    players = {key: {player.name: player for player in stats.players} for key, stats in versions.items()}
    kinds = {player.name: player.kind for stats in versions.values() for player in stats.players if player.votes}

    def row(name: str) -> list[Cell]:
        cells = [Cell(name, {"name": name, "kind": kinds[name]})]
        for key, found in players.items():
            votes, estimate = (found[name].votes, found[name].humanness) if name in found else (None, None)
            (value, limits), share = estimate_cells(f"{key}humanness", estimate), votes.value if votes else None
            value = Cell(points(share), {**value.data, f"{key}humanness": share})
            cells += [share_cell(f"{key}said_human", votes), value, limits]
        return cells

    def columns(*titles: str) -> list[Column]:
        return [Column(title, span=_TITLES[key]) for key in versions for title in titles]

    def add(key: str, caption: str, heads: list[Column], groups: list[Group]) -> str:
        has_dash = any(cell.text == NONE for group in groups for cells in group.rows for cell in cells)
        caption = f"{caption}, with and without exclusions.{DASH * has_dash}"
        return document.table(f"{panel.key}-{key}", caption, heads, groups)

    heads = [Column("Player", "name"), *columns("Said human", "%", "95% interval")]
    labels = [add("exclusions", panel.figure, heads, by_kind(list(kinds), kinds, row))]
    judged = {(c.a, c.b) for stats in versions.values() for c in judged_pairs(attrs.evolve(panel, stats=stats))}
    rows = []
    for each in zip(*(stats.contrasts or () for stats in versions.values()), strict=True):
        if (each[0].a, each[0].b) in judged:
            figures = (cell for key, c in zip(versions, each, strict=True) for cell in contrast_cells(c, key))
            rows.append([pair_cell(each[0]), *figures])
    if rows:
        heads = [Column("Pair", "name"), *columns("Points", "95% interval", "p")]
        caption = f"Differences between entrants in {panel.figure.lower()}"
        labels.append(add("contrasts-exclusions", caption, heads, [Group("", rows)]))
    return labels


def _changes(panel: ReportPanel, other: Panel) -> Iterator[str]:
    """The conclusions that `other` would not have drawn."""
    verdicts = {player.name: player.verdict for player in panel.stats.players}
    for player in other.players:
        if player.votes and player.verdict != verdicts.get(player.name, player.verdict):
            yield f"the verdict on {named(player.name)} {panel.where}"
    for ours, theirs in zip(panel.stats.contrasts or (), other.contrasts or (), strict=True):
        if _direction(ours) != _direction(theirs):
            yield f"whether {named(ours.a)} differs from {named(ours.b)} {panel.where}"


def _direction(contrast: Contrast) -> bool | None:
    return contrast.difference.value > 0 if contrast.differs and contrast.difference else None
