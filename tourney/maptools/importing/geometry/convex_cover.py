"""Covers a set of grid cells with a few convex outlines that keep out of another set."""

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import binary_erosion
from scipy.spatial import ConvexHull

from tourney.arena.maps.validation import MAX_CORNERS
from tourney.maptools.importing.geometry.grid import Mask

Cells = NDArray[np.int64]  # rows of column and row; for an outline, of the corner where that cell begins

_LEEWAY = 0.55  # how far inside an outline a forbidden cell's middle may be, so that a jagged edge becomes straight
_CUTS = np.array([(1, 0), (0, 1), (1, 1), (1, -1)])
_NEAR = 12


def cover(needed: Mask, forbidden: Mask) -> list[Cells]:
    """Outlines that hold the needed cells. Each cell lies wholly in one, so solids made from them leave no seams."""
    inner = binary_erosion(forbidden, np.ones((3, 3)), border_value=1)
    # Rows of x, y and leeway.
    obstacles = np.column_stack([np.argwhere(forbidden) + 0.5, np.where(inner[forbidden], -0.01, _LEEWAY)])
    cells = np.argwhere(needed)
    outlines, waiting = [], [(cells, *_wrap(cells, obstacles))]
    while waiting:
        cells, outline, inside, depths = waiting.pop()
        if not len(inside) and len(outline) <= MAX_CORNERS:
            outlines.append(outline)
            continue
        pivot = inside[depths.argmax(), :2] if len(inside) else cells.mean(axis=0)
        choices = []
        for cut in _CUTS:
            beyond = (cells + 0.5) @ cut > pivot @ cut
            if beyond.any() and not beyond.all():
                choices.append([(half, *_wrap(half, inside)) for half in (cells[beyond], cells[~beyond])])
        waiting += min(choices, key=lambda halves: sum(len(half[2]) for half in halves))
    return _merged(outlines, obstacles[~binary_erosion(inner, iterations=2, border_value=1)[forbidden]])


def _wrap(cells: Cells, obstacles: NDArray[np.float64]) -> tuple[Cells, NDArray[np.float64], NDArray[np.float64]]:
    """The outline round cells that are in order, and the forbidden points inside it, with their depths."""
    changes = np.flatnonzero(cells[1:, 0] != cells[:-1, 0])
    firsts, lasts = cells[np.append(0, changes + 1)], cells[np.append(changes, -1)]
    return _enclose(np.concatenate([firsts, np.add(firsts, (1, 0)), np.add(lasts, (0, 1)), lasts + 1]), obstacles)


def _enclose(corners: Cells, obstacles: NDArray[np.float64]) -> tuple[Cells, NDArray[np.float64], NDArray[np.float64]]:
    hull = ConvexHull(corners)
    depths = -(hull.equations[:, :2] @ obstacles[:, :2].T + hull.equations[:, 2:]).max(axis=0).round(6)
    inside = depths > obstacles[:, 2]
    return corners[hull.vertices], obstacles[inside], depths[inside]


def _merged(outlines: list[Cells], obstacles: NDArray[np.float64]) -> list[Cells]:
    kept: list[Cells] = []
    boxes = np.zeros((0, 2, 2), int)
    for outline in outlines:
        box = np.array([outline.min(axis=0), outline.max(axis=0)])
        near = ((boxes[:, 0] <= box[1] + _NEAR) & (box[0] <= boxes[:, 1] + _NEAR)).all(axis=1)
        absorbed = []
        for other in np.flatnonzero(near)[::-1]:
            corners = np.concatenate([outline, kept[other]])
            low, high = corners.min(axis=0), corners.max(axis=0)
            first, last = np.searchsorted(obstacles[:, 0], (low[0], high[0]))
            both, inside, _ = _enclose(corners, obstacles[first:last])
            if not len(inside) and len(both) <= MAX_CORNERS:
                outline, box = both, np.array([low, high])
                absorbed.append(other)
        kept = [*(piece for other, piece in enumerate(kept) if other not in absorbed), outline]
        boxes = np.concatenate([np.delete(boxes, absorbed, axis=0), [box]])
    return kept
