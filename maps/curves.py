"""Geometry of polylines, for lanes, arrows and badges."""

import math
from itertools import pairwise

from maps.layout import Line, Point

BEND_STEPS = 24
CIRCLE_STEPS = 40


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def sideways(start: Point, end: Point, distance: float) -> Point:
    """A vector of that length, perpendicular to the line from start to end."""
    angle = math.atan2(end[1] - start[1], end[0] - start[0])
    return -distance * math.sin(angle), distance * math.cos(angle)


def arrowhead(base: Point, tip: Point, width: float) -> Line:
    across, down = sideways(base, tip, width / 2)
    return (base[0] + across, base[1] + down), tip, (base[0] - across, base[1] - down)


def bend(start: Point, via: Point, end: Point, steps: int = BEND_STEPS) -> Line:
    """The parabola that passes through `via` half-way."""
    (x, y), (u, v) = start, end
    across, down = 4 * via[0] - 2 * (x + u), 4 * via[1] - 2 * (y + v)
    return tuple(
        (x + t * (u - x + (1 - t) * across), y + t * (v - y + (1 - t) * down))
        for t in (step / steps for step in range(steps + 1))
    )


def arc(middle: Point, radius: float, start: float = 0, sweep: float = 1) -> Line:
    """Part of a circle, measured in turns clockwise from the right."""
    steps = math.ceil(CIRCLE_STEPS * sweep)
    angles = (math.tau * (start + sweep * step / steps) for step in range(steps + 1))
    return tuple(
        (middle[0] + radius * math.cos(at), middle[1] + radius * math.sin(at)) for at in angles
    )


def star(middle: Point, outer: float, inner: float, points: int) -> Line:
    """A star's outline, with one point straight up."""
    corners = ((math.pi * at / points, inner if at % 2 else outer) for at in range(2 * points))
    return tuple(
        (middle[0] + reach * math.sin(angle), middle[1] - reach * math.cos(angle))
        for angle, reach in corners
    )


def length(line: Line) -> float:
    return sum(math.dist(start, end) for start, end in pairwise(line))


def stretch(line: Line, start: float, end: float) -> Line:
    """The part of a line between two distances from its beginning."""
    points: list[Point] = []
    walked = 0.0
    for here, there in pairwise(line):
        step = math.dist(here, there)
        if step and walked + step >= start and walked <= end:
            if not points:
                points.append(between(here, there, max(0.0, start - walked) / step))
            points.append(between(here, there, min(step, end - walked) / step))
        walked += step
    return tuple(points)


def dashes(line: Line, dash: float, gap: float) -> list[Line]:
    """Splits a line into dashes, scaled so that it begins and ends with one."""
    total = length(line)
    count = max(2, round((total + gap) / (dash + gap)))
    scale = total / (count * (dash + gap) - gap)
    starts = (index * (dash + gap) * scale for index in range(count))
    return [stretch(line, start, start + dash * scale) for start in starts]


def shifted(line: Line, across: float, down: float = 0) -> Line:
    return tuple((x + across, y + down) for x, y in line)
