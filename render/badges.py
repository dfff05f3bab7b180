"""A number of armies, in its seat's colour and shape."""

from enum import Enum, auto
from functools import lru_cache

from engine.board import Seat
from maps.layout import Line
from render.lettering import lettered, width_of
from render.palette import DARK, WHITE, Family, bright_of
from render.seats import SEAT_STYLES
from render.sheet import Sheet, Sprite
from render.stencils import Stencil, filled

NUMBER_SIZE = 38
LONG_NUMBER_SIZE = 33
"""From three digits on, so that a wide badge hides less of its neighbours."""
ROOM_FOR_DIGITS = 38
STRETCH = 0.72
"""A shape widens less than its number does, since it has room to spare at the sides."""
SCALE = 0.95
FACE, RIM, RING = 1.3, 4.2, 4
"""Pixels by which each is grown from the shape."""
HOLLOW = 0.93


class Mark(Enum):
    NONE = auto()
    CHANGED = auto()
    """Turned inside out: a white number on ink."""
    SELECTED = auto()
    """Inside out, and ringed in white."""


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
    return tuple((x * scale, y * scale) for x, y in SEAT_STYLES[seat].outline)


@lru_cache(maxsize=2048)
def badge(seat: Seat, armies: int, ground: Family, mark: Mark = Mark.NONE) -> Sprite:
    """Its outermost pixels blend into `ground`."""
    text = army_text(armies)
    size = NUMBER_SIZE if len(text) <= 2 else LONG_NUMBER_SIZE
    widening = max(0, round(width_of("0" * len(text), size)) - ROOM_FOR_DIGITS)
    rim = _shape(seat, widening, RIM + RING * (mark is Mark.SELECTED))
    sheet = Sheet.under(rim, ground)
    sheet.shade(rim, DARK)
    if mark is Mark.SELECTED:
        sheet.shade(_shape(seat, widening, RIM + RING - 2), WHITE)
        sheet.shade(_shape(seat, widening, FACE), DARK)
    else:
        sheet.paint(_shape(seat, widening, FACE), bright_of(seat))
    if mark is Mark.CHANGED:
        sheet.shade(_shape(seat, widening, 0, HOLLOW), DARK)
    sheet.shade(lettered(text, size, (0, 0)), DARK if mark is Mark.NONE else WHITE)
    return sheet.cut_out()


@lru_cache(maxsize=256)
def _shape(seat: Seat, widening: int, grow: float, scale: float = 1) -> Stencil:
    stretch = 1 + widening / ROOM_FOR_DIGITS * STRETCH
    return filled([tuple((x * stretch, y) for x, y in emblem(seat, SCALE * scale))], grow)
