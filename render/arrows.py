"""The arrow of the last move, or of the one being considered."""

from functools import lru_cache

from maps.curves import dashes, length, sideways, stretch
from maps.layout import Line
from render.palette import DARK, FLAT, STEP, UNCLAIMED, WHITE, Family
from render.scene import ArrowKind
from render.sheet import Sheet, Sprite
from render.stencils import filled

HEAD_LENGTH = 30
HEAD_WIDTH = 42
FULL_HEAD_LENGTH = 90
LEAST_HEAD = 0.75
"""A shorter arrow has a smaller head, down to this share, so as not to hide a small target."""
SHAFT_WIDTH = 16
TAIL_WIDTH = 8
AIM_DASH, AIM_GAP, AIM_WIDTH = 11, 8, 12
RIM = 4.5


@lru_cache(maxsize=64)
def arrow(path: Line, kind: ArrowKind, colour: Family) -> Sprite:
    """An attack is solid white, a move has the mover's colour, and an aim is dashed."""
    total = length(path)
    head = min(1, max(LEAST_HEAD, total / FULL_HEAD_LENGTH))
    neck = max(total - head * HEAD_LENGTH, total / 3)
    shaft = stretch(path, 0, neck + 2)
    base, tip = stretch(path, neck, total)[0], path[-1]
    across, down = sideways(base, tip, head * HEAD_WIDTH / 2)
    parts = [((base[0] + across, base[1] + down), tip, (base[0] - across, base[1] - down))]
    if kind is ArrowKind.AIM:
        parts += [_band(dash, AIM_WIDTH, AIM_WIDTH) for dash in dashes(shaft, AIM_DASH, AIM_GAP)]
    else:
        parts.append(_band(shaft, TAIL_WIDTH, head * SHAFT_WIDTH))
    rim = filled(parts, RIM)
    sheet = Sheet.under(rim, UNCLAIMED)
    sheet.shade(rim, DARK)
    if kind is ArrowKind.MOVE:
        sheet.paint(filled(parts), colour, FLAT + STEP)
    else:
        sheet.shade(filled(parts), WHITE)
    return sheet.cut_out()


def _band(line: Line, first_width: float, last_width: float) -> Line:
    left, right = [], []
    for index, (x, y) in enumerate(line):
        width = first_width + (last_width - first_width) * index / (len(line) - 1)
        before, after = line[max(0, index - 1)], line[min(len(line) - 1, index + 1)]
        across, down = sideways(before, after, width / 2)
        left.append((x + across, y + down))
        right.append((x - across, y - down))
    return (*left, *reversed(right))
