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


_DIAMOND = ((0, -31), (32, 0), (0, 31), (-32, 0))
_SQUARE = ((-24, -23), (24, -23), (24, 23), (-24, 23))
_HEART = _mirrored(
    bend((0, -18), (16, -25), (27, -15))
    + bend((27, -15), (28, -2), (21, 12))
    + bend((21, 12), (12, 21), (0, 31))
)
_TOWER = _mirrored(((0, -31), (25, -14), (25, 22)))

SEAT_STYLES = (
    SeatStyle(0xF4722E, 0xA04A2C, "🔶", _DIAMOND),
    SeatStyle(0x5090FF, 0x2C569F, "🟦", _SQUARE),
    SeatStyle(0x30CE92, 0x237C63, "🟢", _circle(27)),
    SeatStyle(0xFFE640, 0xBC9C40, "⭐", _star(34, 21.5)),
    SeatStyle(0xF0A8EA, 0xA16AA2, "💜", _HEART),
    SeatStyle(0xF6FAFB, 0xA7B2BB, "⚪", _TOWER),
)
