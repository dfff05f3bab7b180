"""Computes lanes for one-way borders, and for borders between shapes that do not touch."""

from collections.abc import Iterator

import numpy as np

from engine.board import Board
from maps.curves import arc
from maps.layout import Lane
from maps.readers.charting.chart import Chart, Seam, as_line, length
from maps.readers.charting.raster import Points
from maps.readers.charting.survey import Land, Survey

SWINGS = np.array([0, 0.07, -0.07, 0.14, -0.14, 0.22, -0.22, 0.32, -0.32, 0.45, -0.45])
"""How far a lane may bend aside, as shares of its length."""
SWING_COST = 0.7
LAND_COST = 4
"""A pixel over a third territory costs as much as this many pixels of detour."""
HEART_PULL = 0.3
"""Favours crossings near the middles of the two territories."""
DOUBT_COST = 30
_AROUND = np.array(arc((0, 0), 16)[:-1:5])
CLEARANCE = 5
PROBES, STEPS = 48, 12
FAR_APART = 0.6
"""A lane may wrap around the edge only if its ends are this share of the width apart."""
MOST_OVER_LAND = 45
LONG_LANE, MOST_LONG_LANES = 260, 24
"""A lane over more land is drawn faint, and so are all long ones where there are too many."""
ARROW_REACH = 15


def lay_lanes(board: Board, chart: Chart, survey: Survey) -> tuple[tuple[Lane, ...], bool]:
    """Returns the lanes, and whether any wraps around the picture's edge."""
    touching = chart.touching()
    longest = {seam.sides: seam for seam in sorted(chart.seams, key=lambda s: length(s.points))}
    paths = []
    for ends, one_way in _pairs(board):
        source, target = board.order[ends[0]], board.order[ends[1]]
        sides = min(source, target), max(source, target)
        if sides not in touching:
            paths.append((ends, *_best_path(survey, source, target, chart.is_diagram)))
        elif one_way:
            paths.append((ends, _across(longest[sides], survey, source, target), 0))
    crowded = sum(length(path) > LONG_LANE for _, path, _ in paths) > MOST_LONG_LANES
    lanes = tuple(
        Lane(ends, as_line(path), over > MOST_OVER_LAND or (crowded and length(path) > LONG_LANE))
        for ends, path, over in paths
    )
    return lanes, any(not 0 <= lane.path[-1][0] <= chart.size[0] for lane in lanes)


def _pairs(board: Board) -> Iterator[tuple[tuple[str, str], bool]]:
    for source, targets in board.borders.items():
        for target in targets:
            one_way = source not in board.borders[target]
            if one_way or board.order[source] < board.order[target]:
                yield (source, target), one_way


def _across(seam: Seam, survey: Survey, source: int, target: int) -> Points:
    """A short line across the middle of a shared border, from source to target."""
    walked = np.concatenate(([0], np.cumsum(np.hypot(*np.diff(seam.points, axis=0).T))))
    before, middle, after = np.column_stack(
        [np.interp(walked[-1] / 2 + np.array([-8, 0, 8]), walked, axis) for axis in seam.points.T]
    )
    along = (after - before) / max(1e-6, float(np.hypot(*(after - before))))
    step = along[::-1] * (1, -1)
    ahead, behind = (
        survey.owners_at(middle + side * step * np.arange(2, 12, 2)[:, None]) for side in (1, -1)
    )
    votes = sum(
        sign * int((owners == at + 1).sum())
        for sign, owners, at in (
            (1, ahead, target),
            (1, behind, source),
            (-1, ahead, source),
            (-1, behind, target),
        )
    )
    step *= ARROW_REACH if votes >= 0 else -ARROW_REACH
    return np.array([middle - step, middle + step])


def _best_path(survey: Survey, source: int, target: int, rim_to_rim: bool) -> tuple[Points, float]:
    """The cheapest path, and how much of it lies over other territories."""
    here, there = survey.lands[source], survey.lands[target]
    width, across = survey.size[0], there.heart[0] - here.heart[0]
    shifts = (0, -np.sign(across) * width) if abs(across) > FAR_APART * width else (0,)
    options = []
    for shift in shifts:
        beyond = np.array([shift, 0.0])
        start, end = (
            _rims(here, there, beyond) if rim_to_rim else _landings(survey, source, target, beyond)
        )
        span = float(np.hypot(*(end - start)))
        curves = _curves(start, end, PROBES)
        side = (end - start)[::-1] * (1, -1) * CLEARANCE / max(span, 1)
        probes = np.stack((curves - side, curves, curves + side))
        if shift:
            probes[..., 0] %= width
        owners = survey.owners_at(probes)
        foreign = (owners != 0) & (owners != source + 1) & (owners != target + 1)
        over = foreign.mean(axis=(0, 2)) * span
        outside = ((probes < CLEARANCE) | (probes > np.array(survey.size) - CLEARANCE))[1]
        leaves = outside[..., 1].any(axis=1) | (outside[..., 0].any(axis=1) & (not shift))
        costs = span * (1 + SWING_COST * np.abs(SWINGS) + 9 * leaves) + LAND_COST * over
        best = int(costs.argmin())
        path = _curves(start, end, STEPS)[best] if best else np.array([start, end])
        options.append((float(costs[best]), path, float(over[best])))
    return min(options, key=lambda option: option[0])[1:]


def _rims(here: Land, there: Land, shift: Points) -> tuple[Points, Points]:
    way = there.heart + shift - here.heart
    way /= max(1e-6, float(np.hypot(*way)))
    radius = float(np.sqrt(here.area / np.pi))
    return here.heart + radius * way, there.heart + shift - radius * way


def _landings(survey: Survey, source: int, target: int, shift: Points) -> tuple[Points, Points]:
    here, there = survey.lands[source], survey.lands[target]
    starts, ends = here.landings, there.landings + shift
    costs = np.hypot(*(starts[:, None, n] - ends[:, n] for n in (0, 1)))
    costs += _end_costs(survey, source, target)[:, None] + _end_costs(survey, target, source)
    start, end = divmod(int(costs.argmin()), len(ends))
    return starts[start], ends[end]


def _end_costs(survey: Survey, at: int, other: int) -> Points:
    """The cost of each possible lane end. One beside a third territory is ambiguous."""
    land = survey.lands[at]
    owners = survey.owners_at(land.landings[:, None] + _AROUND)
    ambiguous = ((owners != 0) & (owners != at + 1) & (owners != other + 1)).any(axis=1)
    costs: Points = HEART_PULL * np.hypot(*(land.landings - land.heart).T) + DOUBT_COST * ambiguous
    return costs


def _curves(start: Points, end: Points, steps: int) -> Points:
    """One parabola from start to end for each value in `SWINGS`."""
    shares = np.linspace(0, 1, steps + 1)[:, None]
    aside = (end - start)[::-1] * (1, -1)
    bulges = SWINGS[:, None, None] * 4 * shares * (1 - shares) * aside
    curves: Points = start + shares * (end - start) + bulges
    return curves
