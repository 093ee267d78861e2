"""The entrants against each other."""

from collections import defaultdict
from collections.abc import Mapping
from functools import partial

from judging.stats.method_text import ONE_ROUND, spelled_p
from judging.stats.results import NOT_ENOUGH, Contrast, Estimate
from tourney.plurals import count
from tourney.report.document import Cell, Column, Document, Group
from tourney.report.sections.humanness import ReportPanel
from tourney.report.wording import DASH, NONE, estimate_cells, interval, listed, named, points

_MOST_LEADERS = 6
_MOST_IN_SEAT_ORDER = 45


def add_contrasts(document: Document, panel: ReportPanel) -> None:
    """To the current section, and to the summary."""
    if not (contrasts := judged_pairs(panel)):
        return
    compared = [each for each in contrasts if each.difference]
    if not compared:
        document.say(
            f"There is {NOT_ENOUGH} whether the entrants differ: each needs two {panel.voter}s whose votes vary."
        )
        return
    caption = (
        f"{panel.figure} of each entrant against each other: the first’s adjusted figure less the second’s. "
        f"Intervals and p allow for {panel.voter.split()[-1]}s{', clips' * (panel.showing == 'clip')} and rounds"
        + f", and are corrected for the {len(compared):,} pairs, so the intervals hold all at once"
        * (len(compared) > 1)
        + "."
    )
    if len(contrasts) > _MOST_IN_SEAT_ORDER:
        contrasts.sort(key=lambda each: 2 if each.p is None else each.p)
        caption += " The clearest come first."
    columns = [Column("Pair", "name")]
    columns += [Column(title, span="Difference") for title in ("Points", "95% interval", "p")]
    rows = [[pair_cell(c), *contrast_cells(c)] for c in contrasts]
    caption += DASH * (len(compared) < len(contrasts))
    label = document.table(f"{panel.key}-contrasts", caption, columns, [Group("", rows)])
    finding = " ".join(filter(None, [on_contrasts(panel), ONE_ROUND * panel.stats.one_round]))
    document.say(f"{label} compares the entrants with each other.", finding)
    document.sum_up(finding)


def judged_pairs(panel: ReportPanel) -> list[Contrast]:
    """Those in which both entrants received a vote."""
    judged = {player.name for player in panel.stats.players if player.votes}
    return [each for each in panel.stats.contrasts or () if each.a in judged and each.b in judged]


def pair_cell(contrast: Contrast) -> Cell:
    return Cell(f"{contrast.a} − {contrast.b}", {"a": contrast.a, "b": contrast.b})


def contrast_cells(contrast: Contrast, key: str = "") -> list[Cell]:
    """The difference, its interval and p. `key` starts the names of their data."""
    p = Cell(NONE if contrast.p is None else spelled_p(contrast.p), {f"{key}p": contrast.p})
    return [*estimate_cells(f"{key}difference", contrast.difference, partial(points, sign=True)), p]


def on_contrasts(panel: ReportPanel) -> str:
    compared = [each for each in panel.stats.contrasts or () if each.difference]
    where, above = panel.where.capitalize(), defaultdict(list)
    for each in compared:
        if each.differs and each.difference:
            higher, lower = (each.a, each.b) if each.difference.value > 0 else (each.b, each.a)
            above[higher].append(lower)
    unsettled = sum(not each.differs for each in compared)
    if len(compared) == 1 and (only := compared[0]).difference and only.p is not None:
        return f"{where}, {_on_one_pair(only, only.difference, only.p)}"
    if not above:
        return f"{where}, the votes show no difference between any two entrants. That is no evidence of likeness."
    rest = f" For {count(unsettled, 'other pair')}, the votes cannot tell which is more human." * bool(unsettled)
    if len(above) > _MOST_LEADERS:
        return f"{where}, the votes show a difference in {len(compared) - unsettled:,} pairs of entrants.{rest}"
    return f"{where}, {_on_leaders(above)}.{rest}"


def _on_leaders(above: Mapping[str, list[str]]) -> str:
    first, *rest = sorted(above, key=lambda name: -len(above[name]))
    below = {name: listed(map(named, lower)) for name, lower in above.items()}
    others = "".join(f"; {named(name)} more often than {below[name]}" for name in rest)
    return f"{named(first)} was called human more often than {below[first]}{others}"


def _on_one_pair(contrast: Contrast, difference: Estimate, p: float) -> str:
    a, b, signed = named(contrast.a), named(contrast.b), partial(points, sign=True)
    chance = f"p = {spelled_p(p)}".replace("= <", "< ")
    figures = f"a difference of {signed(difference.value)} points"
    figures += f" (95% interval {interval(difference, signed)}, {chance})"
    if contrast.differs:
        return f"{a} was called human {'more' if difference.value > 0 else 'less'} often than {b}: {figures}."
    return f"the votes cannot tell whether {a} or {b} is more human: {figures}. That is no evidence of likeness."
