"""A number of armies, in its seat's colour and shape."""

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
RIM = 3.5
RING = 4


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
def badge(seat: Seat, armies: int, ground: Family, ringed: bool = False) -> Sprite:
    """Its outermost pixels blend into `ground`."""
    text = army_text(armies)
    size = NUMBER_SIZE if len(text) <= 2 else LONG_NUMBER_SIZE
    widening = max(0, round(width_of("0" * len(text), size)) - ROOM_FOR_DIGITS)
    rim, face = _shape(seat, widening, RIM), _shape(seat, widening, 1.3)
    outermost = _shape(seat, widening, RIM + RING + 2.5) if ringed else rim
    sheet = Sheet.under(outermost, ground)
    if ringed:
        sheet.shade(outermost, DARK)
        sheet.shade(_shape(seat, widening, RIM + RING + 0.5), WHITE)
    sheet.shade(rim, DARK)
    sheet.paint(face, bright_of(seat))
    sheet.shade(lettered(text, size, (0, 0)), DARK)
    return sheet.cut_out()


@lru_cache(maxsize=256)
def _shape(seat: Seat, widening: int, grow: float) -> Stencil:
    stretch = 1 + widening / ROOM_FOR_DIGITS * 0.8
    return filled(
        [tuple((x * stretch * 0.95, y * 0.95) for x, y in SEAT_STYLES[seat].outline)], grow
    )
