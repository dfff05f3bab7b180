"""The arrow of the last move, or of the one being considered."""

from functools import lru_cache

from maps.curves import length, sideways, stretch
from maps.layout import Line
from render.packing import Packed
from render.palette import DARK, FLAT, STEP, UNCLAIMED, WHITE, Family
from render.scene import ArrowKind
from render.sheet import Sheet, Sprite
from render.stencils import Stencil, filled

HEAD_LENGTH = 30
HEAD_WIDTH = 42
FULL_HEAD_LENGTH = 90
LEAST_HEAD = 0.75
"""A shorter arrow has a smaller head, down to this share, so as not to hide a small target."""
SHAFT_WIDTH = 16
TAIL_WIDTH = 8
AIM_GAP, AIM_STEP = 5, 18
ARROWS_KEPT = 64
SHAPES_KEPT = 4096
"""Every border of the built-in maps both ways, at about 3 kB each."""
RIM = 4.5


@lru_cache(maxsize=ARROWS_KEPT)
def arrow(path: Line, kind: ArrowKind, colour: Family, scale: float = 1) -> Sprite:
    """An attack is solid white, a move a pale tint of the mover's colour, and an aim has gaps."""
    rim, body = (each.unpacked() for each in _shapes(path, scale))
    sheet = Sheet.under(rim, UNCLAIMED)
    sheet.shade(rim, DARK)
    sheet.paint(body, colour, FLAT + 3 * STEP if kind is ArrowKind.MOVE else WHITE)
    if kind is ArrowKind.AIM:
        sheet.shade(_gaps(path, scale), DARK)
    return sheet.cut_out()


@lru_cache(maxsize=SHAPES_KEPT)
def _shapes(path: Line, scale: float) -> tuple[Packed, Packed]:
    total = length(path)
    head, neck = _head(total, scale)
    shaft = stretch(path, 0, neck)
    base, tip = stretch(path, neck, total)[0], path[-1]
    across, down = sideways(base, tip, head * HEAD_WIDTH / 2)
    barbs = ((base[0] + across, base[1] + down), tip, (base[0] - across, base[1] - down))
    left, right = _sides(shaft, scale * TAIL_WIDTH, head * SHAFT_WIDTH)
    outline = [(*left, *barbs, *reversed(right))]
    return Packed.of(filled(outline, scale * RIM)), Packed.of(filled(outline))


def _head(total: float, scale: float) -> tuple[float, float]:
    """Its scale, and how far along an arrow of that length it begins."""
    scale = min(scale, max(scale * LEAST_HEAD, total / FULL_HEAD_LENGTH))
    return scale, max(total - scale * HEAD_LENGTH, total / 3)


def _gaps(path: Line, scale: float) -> Stencil:
    _, neck = _head(length(path), scale)
    ends = range(int(neck), AIM_GAP, -round(scale * AIM_STEP))
    gap, width = scale * AIM_GAP, scale * SHAFT_WIDTH
    sides = (_sides(stretch(path, end - gap, end), width, width) for end in ends)
    return filled([left + right[::-1] for left, right in sides])


def _sides(line: Line, first_width: float, last_width: float) -> tuple[Line, Line]:
    left, right = [], []
    for index, (x, y) in enumerate(line):
        width = first_width + (last_width - first_width) * index / (len(line) - 1)
        before, after = line[max(0, index - 1)], line[min(len(line) - 1, index + 1)]
        across, down = sideways(before, after, width / 2)
        left.append((x + across, y + down))
        right.append((x - across, y - down))
    return tuple(left), tuple(right)
