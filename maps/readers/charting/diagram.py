"""Lays out a map without a picture as a diagram: one disc per territory, with no overlaps."""

import math
from collections.abc import Sequence

import numpy as np
import shapely

from engine.board import Board
from maps.curves import arc
from maps.layout import Point
from maps.readers.charting.canvas import MARGIN, fit, spacings
from maps.readers.charting.chart import Chart
from maps.readers.charting.raster import Points

WIDEST_SPACING = 140
PACKING = 0.8
"""The minimum spacing, as a share of that of an even spread over the picture."""
DISC = 0.37
"""A disc's radius as a share of the spacing. The gaps show the lanes."""
LEAST_SPACING = 0.82
PUSHES = 120
SETTLINGS = 120
LANDSCAPE = 1.35
OTHER_REGION = 0.6
"""Extra graph distance between territories of different regions, which clusters each region."""


def diagram(board: Board, positions: Sequence[Point | None]) -> Chart:
    points = _completed(board, positions)
    canvas = fit(points.min(axis=0), points.max(axis=0), points, MARGIN + WIDEST_SPACING * DISC / 2)
    points, size = canvas.place(points), np.array(canvas.size)
    even = math.sqrt((size - 2 * MARGIN).prod() / len(points))
    spacing = min(WIDEST_SPACING, max(PACKING * even, float(np.median(spacings(points)))))
    radius = DISC * spacing
    margin = radius + MARGIN / 2
    given, rows = points, _in_rows(points, margin, size)
    # If a cluster is too tight to push apart, blend all positions towards an even grid.
    for share in (0, 0.5, 1):
        points = _pushed_apart(given + share * (rows - given), spacing, margin, size)
        if spacings(points).min() >= LEAST_SPACING * spacing:
            break
    radius = max(4, min(radius, 0.45 * float(spacings(points).min())))
    discs = [[np.array(arc((x, y), radius)[:-1])] for x, y in points.tolist()]
    return Chart(canvas.size, discs, [], is_diagram=True)


def _completed(board: Board, positions: Sequence[Point | None]) -> Points:
    """Fills in missing positions, placing each such territory among its neighbours."""
    known = np.array([each is not None for each in positions])
    if len(set(positions) - {None}) <= len(positions) / 2:
        return _from_borders(board)
    points: Points = np.array([each or (0, 0) for each in positions], float)
    points[~known] = points[known].mean(axis=0)
    ids = list(board.territories)
    for _ in range(SETTLINGS // 10):
        for at in np.flatnonzero(~known).tolist():
            if near := (*board.borders[ids[at]], *board.approaches[ids[at]]):
                points[at] = points[[board.order[each] for each in near]].mean(axis=0)
    # One mistyped position would squeeze all the others into a corner.
    low, high = np.percentile(points, (10, 90), axis=0)
    reach = (high - low).max() or np.inf
    return np.asarray(points.clip(low - reach, high + reach))


def _from_borders(board: Board) -> Points:
    """Positions by stress majorisation, so that distances follow the graph's distances."""
    steps = _steps(board)
    count = len(steps)
    squares = steps**2
    centred = squares - squares.mean(axis=0) - squares.mean(axis=1)[:, None] + squares.mean()
    values, vectors = np.linalg.eigh(-centred / 2)
    points = vectors[:, :-3:-1] * np.sqrt(np.abs(values[:-3:-1])) + _jitter(count) / 10
    weights = np.divide(1, squares, out=np.zeros_like(squares), where=squares > 0)
    totals = weights.sum(axis=1)[:, None]
    for _ in range(SETTLINGS):
        apart = np.hypot(*(points[:, None, n] - points[:, n] for n in (0, 1)))
        pull = weights * steps / np.maximum(apart, 1e-9)
        points = ((weights - pull) @ points + pull.sum(axis=1)[:, None] * points) / totals
    settled: Points = points * (LANDSCAPE, 1)
    return settled


def _steps(board: Board) -> Points:
    count = len(board.territories)
    steps: Points = np.full((count, count), np.inf)
    for source, targets in board.borders.items():
        steps[board.order[source], [board.order[each] for each in targets]] = 1
    steps = np.minimum(steps, steps.T)
    for via in range(count):
        np.minimum(steps, steps[:, via, None] + steps[via], out=steps)
    steps[np.isinf(steps)] = steps[np.isfinite(steps)].max(initial=1) + 1
    regions = np.array([each.region for each in board.territories.values()])
    steps += OTHER_REGION * (regions[:, None] != regions)
    np.fill_diagonal(steps, 0)
    return steps


def _in_rows(points: Points, margin: float, size: Points) -> Points:
    """Spreads the points over an even grid, keeping their order."""
    room = size - 2 * margin
    columns = math.ceil(math.sqrt(len(points) * room[0] / room[1]))
    rows = np.array_split(np.argsort(points[:, 1]), math.ceil(len(points) / columns))
    spread = np.empty_like(points)
    for down, row in zip(np.linspace(0, 1, len(rows)), rows, strict=True):
        spread[row[np.argsort(points[row, 0])], 0] = np.linspace(0, 1, len(row))
        spread[row, 1] = down
    return np.asarray(margin + spread * room)


def _jitter(count: int) -> Points:
    """A different small offset for each point, so that coinciding points can separate."""
    turns = 2.4 * np.arange(count)
    reach = np.linspace(0.5, 1, count)
    return np.column_stack((reach * np.cos(turns), reach * np.sin(turns)))


def _pushed_apart(points: Points, spacing: float, margin: float, size: Points) -> Points:
    points = points + _jitter(len(points)) / 10
    for _ in range(PUSHES):
        dots = shapely.points(points)
        pairs = shapely.STRtree(dots).query(dots, "dwithin", 0.97 * spacing)  # type: ignore[arg-type]
        one, other = pairs[:, pairs[0] != pairs[1]]
        if not len(one):
            break
        away = points[one] - points[other] + _jitter(len(points))[one] / 100
        apart = np.hypot(*away.T)[:, None]
        pushes = np.zeros_like(points)
        np.add.at(pushes, one, away / apart * (spacing - apart) / 2)
        points = (points + pushes.clip(-spacing / 2, spacing / 2)).clip(margin, size - margin)
    return points
