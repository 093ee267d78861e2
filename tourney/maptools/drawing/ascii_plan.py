"""A map seen from above, in characters."""

import math
from collections import Counter, defaultdict
from itertools import zip_longest

from rich.text import Text

from tourney.arena.maps.model import Map, Place
from tourney.maptools.drawing.legend import markers, storeys
from tourney.maptools.navigation.floor_samples import SPACING, place_of, playing_floor

_FLOORS = ((".", "#24405e"), (":", "#256b6b"), ("=", "#4d8a45"), ("#", "#94892f"))
_LEGEND_WIDTH = 20
_NARROWEST = 20  # a plan with fewer columns than this has its legend below it instead

Spot = tuple[int, int]


def draw_plan(level: Map, width: int, height: int) -> list[Text]:
    """Lines of ASCII that show the highest floor at each spot, with a legend. Colour only adds to them."""
    floor = [place_of(cell) for cell in playing_floor(level)[1]]
    marked = markers(level)
    beside = width - _LEGEND_WIDTH >= _NARROWEST
    columns = max(2, width - _LEGEND_WIDTH if beside else width)
    xs, ys, _ = zip(*floor, *(place for _, place in marked), strict=True)
    left, top = int(min(xs) // SPACING * SPACING), int(min(ys) // SPACING * SPACING)
    # A character is about twice as tall as it is wide.
    scale = math.ceil(max((max(xs) - left + 1) / columns, (max(ys) - top + 1) / max(2, height) / 2, SPACING))

    def spot(place: Place) -> Spot:
        return int((place[1] - top) / scale / 2), int((place[0] - left) / scale)

    levels = storeys(z for _, _, z in floor)
    samples: dict[Spot, Counter[int]] = defaultdict(Counter)
    for place in floor:
        samples[spot(place)][sum(place[2] > storey.high for storey in levels)] += 1
    rows_in = Counter(spot((left, y, 0))[0] for y in range(top, round(max(ys)) + 1, SPACING))
    columns_in = Counter(spot((x, top, 0))[1] for x in range(left, round(max(xs)) + 1, SPACING))
    drawn: dict[Spot, tuple[str, str]] = {}
    for at, counts in samples.items():
        # A sliver of floor does not fill a character, or thin walls would vanish.
        enough = rows_in[at[0]] * columns_in[at[1]] / 2
        if counts.total() >= enough:
            shown = max((index for index in counts if counts[index] >= enough), default=counts.most_common(1)[0][0])
            drawn[at] = _floor(shown)
    for marker, place in marked:
        ground = _FLOORS[sum(place[2] > storey.high for storey in levels)][1]
        drawn[spot(place)] = marker.letter, f"bold {marker.colour} on {ground}"

    last_row, last_column = spot((max(xs), max(ys), 0))
    lines = [
        Text.assemble(*(drawn.get((row, column), " ") for column in range(last_column + 1)))
        for row in range(last_row + 1)
    ]
    legend = [Text.assemble(_floor(index), f" floor {storey.main:,}") for index, storey in enumerate(levels)][::-1]
    kinds = sorted({marker for marker, _ in marked})
    legend += [
        Text.assemble((marker.letter, f"bold {marker.colour} on #202020"), f" {marker.label}") for marker in kinds
    ]
    legend.append(Text(f"{scale} units a column"))
    if not beside:
        return lines + legend
    return _side_by_side(lines, legend, width, height)


def _floor(storey: int) -> tuple[str, str]:
    letter, colour = _FLOORS[storey]
    return letter, f"#8a9a9a on {colour}"


def _side_by_side(lines: list[Text], legend: list[Text], width: int, height: int) -> list[Text]:
    plan_width = len(lines[0])
    room = (width - plan_width) // _LEGEND_WIDTH
    tall = max(height, math.ceil(len(legend) / room))
    columns = [legend[first : first + tall] for first in range(0, len(legend), tall)]
    rows = []
    for line, *entries in zip_longest(lines, *columns, fillvalue=Text()):
        row = line.copy()
        for index, entry in enumerate(entries):
            row.pad_right(plan_width + 2 + index * _LEGEND_WIDTH - len(row))
            row.append(entry)
        rows.append(row[: max(len(row.plain.rstrip()), 0)])
    return rows
