"""How each seat looks. Colour is one cue and shape another, so that neither is needed alone."""

import math
from dataclasses import dataclass

from maps.curves import bend
from maps.layout import Line


@dataclass(frozen=True, slots=True)
class SeatStyle:
    colour: int
    """Of its badges, and of what it has just changed."""
    land: int
    """The calmer colour of its territories."""
    emoji: str
    outline: Line
    """Its badge, in pixels around the middle of a number."""


def _circle(radius: float) -> Line:
    turns = (math.tau * step / 40 for step in range(40))
    return tuple((radius * math.cos(turn), radius * math.sin(turn)) for turn in turns)


def _star(outer: float, inner: float) -> Line:
    points = ((math.tau * step / 10, inner if step % 2 else outer) for step in range(10))
    return tuple((reach * math.sin(turn), -reach * math.cos(turn)) for turn, reach in points)


def _mirrored(half: Line) -> Line:
    return half + tuple((-x, y) for x, y in reversed(half))


_DIAMOND = ((0, -32), (33, 0), (0, 32), (-33, 0))
_SQUARE = ((-24, -23), (24, -23), (24, 23), (-24, 23))
_HEART = _mirrored(
    bend((0, -18), (16, -25), (27, -15))
    + bend((27, -15), (28, -2), (21, 12))
    + bend((21, 12), (12, 21), (0, 31))
)
_TOWER = _mirrored(((0, -31), (25, -14), (25, 22)))

SEAT_STYLES = (
    SeatStyle(0xFF7A33, 0xB4502A, "🔶", _DIAMOND),
    SeatStyle(0x5C9BFF, 0x3563C4, "🟦", _SQUARE),
    SeatStyle(0x35D6A0, 0x1F8A70, "🟢", _circle(27)),
    SeatStyle(0xFFE23D, 0xCFAE3C, "⭐", _star(35, 23.5)),
    SeatStyle(0xE59CF0, 0xA878BE, "💜", _HEART),
    SeatStyle(0xF4F8FA, 0xB9C4C9, "⚪", _TOWER),
)
