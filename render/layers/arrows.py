"""The arrow of the last move, or of the one being considered."""

from functools import lru_cache

from PIL import Image

from maps.curves import arrowhead, length, sideways, stretch
from maps.layout import Line
from render.drawing.packing import Packed
from render.drawing.palette import DARK, FLAT, SEA, SHADES, STEP, UNCLAIMED, WHITE, Family, entry
from render.drawing.sheet import Sheet, Sprite
from render.drawing.stencils import Stencil, filled
from render.scene import ArrowKind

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
"""Every border of the built-in maps both ways, at about 1.5 kB each."""
RIM = 4.5
_BODY, _CLEAR = SEA, 255
_COVER = bytes(255 * (each != _CLEAR) for each in range(256))


@lru_cache(maxsize=ARROWS_KEPT)
def arrow(path: Line, kind: ArrowKind, colour: Family, scale: float = 1) -> Sprite:
    """An attack is solid white, a move a pale tint of the mover's colour, and an aim has gaps."""
    shape = _shape(path, kind is ArrowKind.AIM, scale)
    pixels = shape.inflated()
    light = FLAT + 3 * STEP if kind is ArrowKind.MOVE else WHITE
    entries, cover = (
        Image.frombuffer("L", shape.size, pixels.translate(table))
        for table in (_recolouring(colour, light), _COVER)
    )
    return Sprite(entries, cover, shape.corner)


@lru_cache(maxsize=SHAPES_KEPT)
def _shape(path: Line, gaps: bool, scale: float) -> Packed:
    """A white arrow to be recoloured: its body is in the family `_BODY`, on `_CLEAR`."""
    outline = _outline(path, scale)
    rim = filled(outline, scale * RIM)
    sheet = Sheet.under(rim, UNCLAIMED)
    sheet.shade(rim, DARK)
    sheet.paint(filled(outline), _BODY, WHITE)
    if gaps:
        sheet.shade(_gaps(path, scale), DARK)
    drawn, pixels = sheet.cut_out(), Image.new("L", rim.mask.size, _CLEAR)
    pixels.paste(drawn.entries, mask=drawn.cover)
    return Packed.of(Stencil(pixels, drawn.corner))


@lru_cache(maxsize=64)
def _recolouring(colour: Family, light: float) -> bytes:
    table = bytearray(range(256))
    for shade in range(SHADES):
        table[_BODY * SHADES + shade] = entry(colour, light * shade / (SHADES - 1))
    return bytes(table)


def _outline(path: Line, scale: float) -> list[Line]:
    total = length(path)
    head, neck = _head(total, scale)
    shaft = stretch(path, 0, neck)
    base, tip = stretch(path, neck, total)[0], path[-1]
    left, right = _sides(shaft, scale * TAIL_WIDTH, head * SHAFT_WIDTH)
    return [(*left, *arrowhead(base, tip, head * HEAD_WIDTH), *reversed(right))]


def _head(total: float, scale: float) -> tuple[float, float]:
    """The head's scale, and how far along an arrow of this length the head begins."""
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
