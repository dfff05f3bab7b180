"""The art on the cards: silhouettes on a square of 100, with y growing downwards."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from engine.cards import Symbol
from maps.curves import arc, bend, sideways, star
from maps.layout import Line, Point


@dataclass(frozen=True, slots=True)
class Stroke:
    ring: Line
    solid: bool = True
    """If False, the shape is erased from the earlier strokes."""


def _bar(start: Point, end: Point, first_width: float, last_width: float) -> Line:
    across, down = sideways(start, end, 0.5)
    corners = ((start, first_width), (end, last_width), (end, -last_width), (start, -first_width))
    return tuple((x + across * width, y + down * width) for (x, y), width in corners)


def _shield(x: float, top: float, half: float, tip: float) -> Line:
    waist = top + (tip - top) * 0.35
    belly = top + (tip - top) * 0.73
    right = bend((x + half, waist), (x + half * 0.72, belly), (x, tip))
    left = tuple((2 * x - u, v) for u, v in reversed(right))
    return ((x - half, top + 2), (x, top - 2), (x + half, top + 2), *right, *left)


_PIKEMAN = (
    Stroke(_bar((24, 99), (24, 14), 3.5, 3.5)),
    Stroke(((24, -2), (29.5, 13), (24, 20), (18.5, 13))),
    Stroke(arc((51, 23), 8.5)),
    Stroke((*bend((41, 17), (51, 5), (61, 17)), (67, 21), (35, 21))),
    Stroke(_bar((40, 22), (62, 22), 1.6, 1.6), solid=False),
    Stroke((*bend((37, 38), (51, 32), (65, 38)), (62, 56), (65, 71), (37, 71), (41, 56))),
    Stroke(_bar((41, 39), (33, 52), 9, 7.5)),
    Stroke(_bar((35, 52), (23, 46), 7, 6)),
    Stroke(arc((33.5, 51), 3.8)),
    Stroke(arc((24, 46), 4.6)),
    Stroke(((39, 69), (50, 69), (45, 99), (32, 99), (33, 95), (37, 93))),
    Stroke(((52, 69), (63, 69), (65, 93), (70, 95), (71, 99), (57, 99))),
    Stroke(_shield(67, 39, 16.5, 80), solid=False),
    Stroke(_shield(67, 41, 14.5, 77.5)),
    Stroke(((56, 58), (67, 48), (78, 58), (76, 63), (67, 55), (58, 63)), solid=False),
)

_HORSE = (
    Stroke(
        (
            *bend((26, 86), (34, 67), (47, 47)),
            *bend((47, 47), (38, 50), (29, 52)),
            *bend((29, 52), (23, 58), (17, 60)),
            *bend((17, 60), (10, 56), (8, 48)),
            *bend((8, 48), (19, 32), (32, 16)),
            (32, 1),
            (42, 10),
            (47, 0),
            *bend((53, 11), (81, 38), (82, 86)),
        )
    ),
    Stroke(arc((33, 28), 3), solid=False),
    Stroke(arc((15, 49), 1.9), solid=False),
    Stroke((*bend((52, 18), (72, 42), (74, 80)), *bend((72, 80), (69, 43), (52, 18))), solid=False),
    Stroke(((20, 89), (87, 89), (90, 99), (17, 99))),
)

_CANNON = (
    Stroke(_bar((18, 54), (93, 25), 24, 14)),
    Stroke(arc((18, 54), 12)),
    Stroke(arc((4, 59.5), 4.5)),
    Stroke(_bar((89, 26.5), (96, 23.8), 19, 19)),
    Stroke(_bar((70, 33.9), (72, 33.1), 20, 20), solid=False),
    Stroke(_bar((44, 66), (2, 89), 11, 7)),
    Stroke(arc((47, 67), 28), solid=False),
    Stroke(arc((47, 67), 25.5)),
    Stroke(arc((47, 67), 19.5), solid=False),
    *(
        Stroke(_bar((47, 67), (47 + 21 * math.cos(turn), 67 + 21 * math.sin(turn)), 3.6, 3.6))
        for turn in (math.tau * spoke / 8 for spoke in range(8))
    ),
    Stroke(arc((47, 67), 6.5)),
    *(Stroke(arc((x, y), 5.3)) for x, y in ((82, 87), (94, 87), (88, 76.8))),
)

_COMPASS = (
    Stroke(arc((50, 50), 36)),
    Stroke(arc((50, 50), 32), solid=False),
    Stroke(star((50, 50), 29, 13, 8)),
    Stroke(star((50, 50), 57, 16, 4), solid=False),
    Stroke(star((50, 50), 50, 13, 4)),
    Stroke(arc((50, 50), 4.5), solid=False),
)

ART: Mapping[Symbol, tuple[Stroke, ...]] = {
    Symbol.FOOT: _PIKEMAN,
    Symbol.HORSE: _HORSE,
    Symbol.CANNON: _CANNON,
    Symbol.WILD: _COMPASS,
}
