"""Territories' outlines on the board picture, before anything is placed on them."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from maps.layout import Line
from maps.readers.charting.raster import Points

LEAST_BORDER = 7
"""Pixels. Shapes that share less only meet at a corner, where no player would see a border."""


@dataclass(frozen=True, slots=True)
class Seam:
    """A piece of outline shared by two territories."""

    sides: tuple[int, int]
    """Their indexes on the board, the lower first."""
    points: Points


@dataclass(frozen=True, slots=True)
class Chart:
    size: tuple[int, int]
    rings: list[list[Points]]
    """Each territory's outlines, largest first."""
    seams: list[Seam]
    is_diagram: bool = False
    homes: Mapping[int, int] = field(default_factory=dict)
    """For a territory in several parts, the ring in which its author put the label."""

    def touching(self) -> set[tuple[int, int]]:
        shared: Counter[tuple[int, int]] = Counter()
        for seam in self.seams:
            shared[seam.sides] += round(length(seam.points))
        return {sides for sides, pixels in shared.items() if pixels >= LEAST_BORDER}


def length(points: Points) -> float:
    return float(np.hypot(*np.diff(points, axis=0).T).sum())


def signed_area(ring: Points) -> float:
    x, y = ring.T
    return float((x * np.roll(y, -1) - np.roll(x, -1) * y).sum()) / 2


def as_line(points: Points) -> Line:
    """Rounds to a tenth of a pixel, which is invisible even at the closest zoom."""
    return tuple((x, y) for x, y in points.round(1).tolist())
