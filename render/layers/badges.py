"""Army badges: a number in its seat's colour and shape."""

from enum import Enum, auto
from functools import lru_cache

from engine.board import NEUTRAL, Seat
from maps.layout import Line
from render.drawing.lettering import lettered, width_of
from render.drawing.palette import DARK, FLAT, STEP, UNCLAIMED, WHITE, Family, bright_of
from render.drawing.sheet import Sheet, Sprite
from render.drawing.stencils import Stencil, dot, filled
from render.seats import style_of

NUMBER_SIZE = 38
LONG_NUMBER_SIZE = 33
"""From three digits on, so that a wide badge hides less of its neighbours."""
ROOM_FOR_DIGITS = 38
STRETCH = 0.72
"""A shape widens less than its number does, since it has room to spare at the sides."""
SCALE = 0.95
FACE, RIM, RING = 1.3, 2.9, 3
"""Widths in pixels around the shape: the coloured edge, the dark outline, and a mark's ring."""
CROWN = ((-19, 14), (-22, -12), (-10, -1), (0, -17), (10, -1), (22, -12), (19, 14))


class Mark(Enum):
    NONE = auto()
    CHANGED = auto()
    """Inverted: a white number on ink."""
    SELECTED = auto()
    """Inverted, with a white ring."""

    # Marks are cache keys, and Enum's own hash is slow because it runs in Python.
    __hash__ = object.__hash__


def army_text(armies: int) -> str:
    """At most four characters, rounded down: 9999, 12k, 3M."""
    if armies < 10_000:
        return str(armies)
    for power, letter in enumerate("kMGT", start=1):
        if armies < 1000 ** (power + 1):
            return f"{armies // 1000**power}{letter}"
    return "∞"


def emblem(seat: Seat, scale: float) -> Line:
    """The seat's shape, to stand beside its name."""
    return tuple((x * scale, y * scale) for x, y in style_of(seat).outline)


@lru_cache(maxsize=2048)
def badge(
    seat: Seat, armies: int | None, ground: Family, mark: Mark = Mark.NONE, scale: float = 1
) -> Sprite:
    """Draws an army badge whose edge blends into the family `ground`."""
    digits, widening = _digits("?" if armies is None else army_text(armies), scale)
    sheet = _blank(seat, widening, ground, mark, scale).copy()
    sheet.shade(digits, DARK if mark is Mark.NONE and seat != NEUTRAL else WHITE)
    return sheet.cut_out()


@lru_cache(maxsize=64)
def vacancy(ground: Family, ringed: bool, scale: float = 1) -> Sprite:
    """The marker of an unclaimed territory."""
    rim = dot((0, 0), scale * (27 if ringed else 20))
    sheet = Sheet.under(rim, ground)
    sheet.shade(rim, DARK)
    sheet.paint(
        dot((0, 0), scale * (24 if ringed else 17)), UNCLAIMED, WHITE if ringed else FLAT + STEP
    )
    sheet.shade(dot((0, 0), scale * (17 if ringed else 13)), FLAT - STEP)
    return sheet.cut_out()


@lru_cache(maxsize=64)
def unknown(ground: Family, scale: float = 1) -> Sprite:
    """The marker of a territory hidden by fog."""
    mark = lettered("?", round(NUMBER_SIZE * scale), (0, 0))
    sheet = Sheet.under(mark, ground)
    sheet.shade(mark, FLAT + 2 * STEP)
    return sheet.cut_out()


@lru_cache(maxsize=64)
def crown(ground: Family, scale: float = 1) -> Sprite:
    """The crown beside a capital's badge."""
    outline = [tuple((x * scale, y * scale) for x, y in CROWN)]
    rim = filled(outline, RIM + FACE)
    sheet = Sheet.under(rim, ground)
    sheet.shade(rim, DARK)
    sheet.shade(filled(outline, FACE), WHITE)
    return sheet.cut_out()


@lru_cache(maxsize=1024)
def _digits(text: str, scale: float) -> tuple[Stencil, int]:
    """The number, and how much wider than usual its badge must be."""
    size = NUMBER_SIZE if len(text) <= 2 else LONG_NUMBER_SIZE
    widening = max(0, round(width_of("0" * len(text), size)) - ROOM_FOR_DIGITS)
    return lettered(text, round(size * scale), (0, 0)), widening


@lru_cache(maxsize=256)
def _blank(seat: Seat, widening: int, ground: Family, mark: Mark, scale: float) -> Sheet:
    face = FACE if mark is Mark.NONE else FACE + RING
    rim = _shape(seat, widening, face + RIM, scale)
    sheet = Sheet.under(rim, ground)
    sheet.shade(rim, DARK)
    light = WHITE if mark is Mark.SELECTED else FLAT
    sheet.paint(_shape(seat, widening, face, scale), bright_of(seat), light)
    if mark is not Mark.NONE:
        sheet.shade(_shape(seat, widening, 0, scale), DARK)
    return sheet


def _shape(seat: Seat, widening: int, grow: float, scale: float) -> Stencil:
    stretch = 1 + widening / ROOM_FOR_DIGITS * STRETCH
    return filled([tuple((x * stretch, y) for x, y in emblem(seat, SCALE * scale))], grow * scale)
