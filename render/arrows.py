"""The arrow of the last move, or of the one being considered."""

import math
from functools import lru_cache

from maps.curves import bend, between, dashes, length, stretch
from maps.layout import Line, Point
from render.palette import DARK, UNCLAIMED, WHITE, Family
from render.scene import ArrowKind
from render.sheet import Sheet, Sprite
from render.stencils import filled

HEAD_LENGTH = 32
HEAD_WIDTH = 44
SHAFT_WIDTH = 17
TAIL_WIDTH = 7
RIM = 4.5
BOW = 0.14
"""How far an arrow swings aside, as a share of its length."""
LEAST_LENGTH = 150
"""An arrow between close badges swings wide until it is about this long, or they would hide it."""


def course(start: Point, end: Point, via: Point | None = None) -> Line:
    """A curve between two points: through `via`, or else bowed upwards."""
    if via is None:
        span = max(1.0, math.dist(start, end))
        swing = max(BOW * span, 0.42 * math.sqrt(max(0, LEAST_LENGTH**2 - span**2)))
        across, down = _sideways(start, end, swing if end[0] < start[0] else -swing)
        x, y = between(start, end, 0.5)
        via = (x + across, y + down)
    return bend(start, via, end)


@lru_cache(maxsize=64)
def arrow(path: Line, kind: ArrowKind, colour: Family) -> Sprite:
    """An attack is solid white, a move has the mover's colour, and an aim is dashed."""
    total = length(path)
    neck = max(total - HEAD_LENGTH, total / 3)
    shaft = stretch(path, 0, neck + 2)
    base, tip = stretch(path, neck, total)[0], path[-1]
    across, down = _sideways(base, tip, HEAD_WIDTH / 2)
    parts = [((base[0] + across, base[1] + down), tip, (base[0] - across, base[1] - down))]
    if kind is ArrowKind.AIM:
        parts += [_band(dash, 12, 12) for dash in dashes(shaft, 13, 10)]
    else:
        parts.append(_band(shaft, TAIL_WIDTH, SHAFT_WIDTH))
    rim = filled(parts, RIM)
    sheet = Sheet.under(rim, UNCLAIMED)
    sheet.shade(rim, DARK)
    if kind is ArrowKind.MOVE:
        sheet.paint(filled(parts), colour)
    else:
        sheet.shade(filled(parts), WHITE)
    return sheet.cut_out()


def _band(line: Line, first_width: float, last_width: float) -> Line:
    left, right = [], []
    for index, (x, y) in enumerate(line):
        width = first_width + (last_width - first_width) * index / (len(line) - 1)
        before, after = line[max(0, index - 1)], line[min(len(line) - 1, index + 1)]
        across, down = _sideways(before, after, width / 2)
        left.append((x + across, y + down))
        right.append((x - across, y - down))
    return (*left, *reversed(right))


def _sideways(start: Point, end: Point, distance: float) -> Point:
    angle = math.atan2(end[1] - start[1], end[0] - start[0])
    return -distance * math.sin(angle), distance * math.cos(angle)
