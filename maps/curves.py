"""Curves as runs of short straight steps, for lanes and arrows."""

import math
from itertools import pairwise

from maps.layout import Line, Point

BEND_STEPS = 24


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def sideways(start: Point, end: Point, distance: float) -> Point:
    """A step of that length at right angles to the way from start to end."""
    angle = math.atan2(end[1] - start[1], end[0] - start[0])
    return -distance * math.sin(angle), distance * math.cos(angle)


def bend(start: Point, via: Point, end: Point) -> Line:
    """The parabola that passes through `via` half-way."""
    pull = between(between(start, end, 0.5), via, 2)
    shares = (step / BEND_STEPS for step in range(BEND_STEPS + 1))
    return tuple(between(between(start, pull, t), between(pull, end, t), t) for t in shares)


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
    """Stretched a little, so that the line begins and ends with a dash."""
    total = length(line)
    count = max(2, round((total + gap) / (dash + gap)))
    scale = total / (count * (dash + gap) - gap)
    starts = (index * (dash + gap) * scale for index in range(count))
    return [stretch(line, start, start + dash * scale) for start in starts]


def shifted(line: Line, across: float, down: float = 0) -> Line:
    return tuple((x + across, y + down) for x, y in line)
