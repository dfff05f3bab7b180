"""Turns an index picture into a chart, removing specks and drawn border lines."""

import math
from collections.abc import Sequence

import numpy as np
import shapely

from engine.translation import _
from maps.layout import Point
from maps.readers.charting.canvas import fit, plain_scale
from maps.readers.charting.chart import Chart, Seam, signed_area
from maps.readers.charting.outlines import arcs_of, edge_count, rings_of
from maps.readers.charting.raster import Index, Points, closed, interior, patches

LONGEST_SIDE = 1800
"""A larger picture is downsampled first, since the board could not show its detail."""
FRAME = 24
LINE_GAP = 3
"""Gaps up to twice this many pixels are closed: they are drawn borders or mistakes."""
LEAST_ISLET = 24
"""Square pixels of the board."""
DOT_RADIUS = 9
"""Pixels of the board. No territory is drawn smaller than this dot, if there is sea beside it."""
LEAST_LAND = 0.02
"""The minimum share of land in its bounding box. Less means markers rather than territories."""
MOST_EDGES = 400_000
"""The limit on pixel edges along all outlines: four times the most intricate map known."""
LEAST_HOME = 0.25
"""A part smaller than this share of a territory's largest part never gets the label."""
SMOOTHING, TOLERANCE = 5, 0.3


class UntraceableError(Exception):
    """The picture does not show a map's territories. The message says why."""


def trace(
    index: Index,
    positions: Sequence[Point | None],
    neighbours: Sequence[Sequence[int]] = (),
) -> tuple[Chart, list[int]]:
    """Returns the chart, and the territories that the picture lacks, which are drawn as dots."""
    count = len(positions)
    index, corner, step = _cropped(index)
    scale = plain_scale(np.array(index.shape[::-1], float) - 2 * FRAME)
    index = _without_specks(index, LEAST_ISLET / scale**2)
    areas, middles = _measured(index, count)
    shapeless = np.flatnonzero(areas == 0).tolist()
    if len(shapeless) > count / 2 or areas.sum() < LEAST_LAND * index.size:
        raise UntraceableError(_("it does not show the territories as areas"))
    if edge_count(index) > MOST_EDGES:
        raise UntraceableError(_("its shapes are too intricate to trace"))
    index = closed(index, LINE_GAP)
    for at in shapeless:
        known = [each for each in (neighbours[at] if neighbours else ()) if areas[each]]
        if position := positions[at]:
            middles[at] = (np.array(position) - corner) / step
        else:
            middles[at] = middles[known or np.flatnonzero(areas).tolist()].mean(axis=0)
    _add_dots(index, middles, areas, max(2.5, min(DOT_RADIUS / scale, FRAME / 2)))
    marks = [(np.array(each) - corner) / step if each else None for each in positions]
    return _chart(index, marks), shapeless


def _cropped(index: Index) -> tuple[Index, Points, float]:
    """Crops to the land plus a margin. Returns the picture, its origin and its pixel size."""
    rows, columns = (np.flatnonzero(index.any(axis=axis)) for axis in (1, 0))
    if not len(rows):
        raise UntraceableError(_("it does not show the territories as areas"))
    step = max(1.0, (max(np.ptp(rows), np.ptp(columns)) + 1) / LONGEST_SIDE)
    kept = (np.arange(each[0], each[-1] + 0.5, step).astype(int) for each in (rows, columns))
    corner = np.array([columns[0], rows[0]]) - FRAME * step
    return np.pad(index[np.ix_(*kept)], FRAME), corner, step


def _without_specks(index: Index, least: float) -> Index:
    """Removes stray pixels left by anti-aliasing. Each territory keeps its largest part."""
    parts = patches(index)
    sizes = np.bincount(parts.ravel())
    has_body = np.bincount(parts[interior(index)], minlength=len(sizes)) > 0
    owners = np.zeros(len(sizes), np.uint16)
    owners[parts] = index
    score = sizes + has_body * index.size
    best = np.zeros(owners.max() + 1, np.int64)
    np.maximum.at(best, owners, score)
    owners[(score < best[owners]) & ~(has_body & (sizes >= least))] = 0
    return owners[parts]


def _measured(index: Index, count: int) -> tuple[Points, Points]:
    """Each territory's area and middle."""
    ys, xs = np.nonzero(index)
    owners = index[ys, xs] - 1
    areas = np.bincount(owners, minlength=count).astype(float)
    sums = np.column_stack([np.bincount(owners, each, count) for each in (xs, ys)])
    return areas, sums / np.maximum(areas, 1)[:, None]


def _add_dots(index: Index, middles: Points, areas: Points, radius: float) -> None:
    reach = math.ceil(radius)
    ys, xs = np.ogrid[-reach : reach + 1, -reach : reach + 1]
    disc = xs**2 + ys**2 <= radius**2
    is_small = np.concatenate(([False], areas < disc.sum()))
    is_large = np.concatenate(([True], areas > 4 * disc.sum()))
    limits = np.array(index.shape[::-1]) - reach - 1
    for at in np.argsort(-areas, kind="stable").tolist():
        if not is_small[at + 1]:
            continue
        # A dot for a missing territory moves aside rather than hide a small one.
        for turn in range(1 if areas[at] else 4000):
            aside = (
                radius * math.sqrt(turn) * np.array([math.cos(2.4 * turn), math.sin(2.4 * turn)])
            )
            x, y = (middles[at].clip(reach, limits) + aside).clip(reach, limits).astype(int)
            window = index[y - reach : y + reach + 1, x - reach : x + reach + 1]
            if areas[at] or is_large[window[disc]].all():
                window[disc & (window == 0) if areas[at] else disc] = at + 1
                break


def _chart(index: Index, marks: Sequence[Points | None]) -> Chart:
    count = len(marks)
    arcs = arcs_of(index, SMOOTHING, TOLERANCE)
    rings = rings_of(arcs)
    if not all(rings.get(number) for number in range(1, count + 1)):
        raise UntraceableError(_("it is too small to show every territory"))
    points = np.vstack([arc.points for arc in arcs])
    middles = np.array([rings[number][0].mean(axis=0) for number in range(1, count + 1)])
    canvas = fit(points.min(axis=0), points.max(axis=0), middles)
    seams = [
        Seam((min(sides) - 1, max(sides) - 1), canvas.place(arc.points))
        for arc in arcs
        if all(sides := (arc.left, arc.right))
    ]
    placed = [list(map(canvas.place, rings[number])) for number in range(1, count + 1)]
    homes = {
        at: number
        for at, mark in enumerate(marks)
        for number, ring in enumerate(rings[at + 1])
        if mark is not None
        and len(rings[at + 1]) > 1
        and signed_area(ring) > LEAST_HOME * signed_area(rings[at + 1][0])
        and shapely.Polygon(ring).contains(shapely.Point(mark))
    }
    return Chart(canvas.size, placed, seams, homes=homes)
