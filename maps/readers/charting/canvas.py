"""Fits a map onto the board picture, and stretches the strips where it is crowded."""

from dataclasses import dataclass

import numpy as np
import shapely
from numpy.typing import NDArray

from maps.readers.charting.raster import Points

WIDEST, NARROWEST = 1600, 1200
"""The panels need at least the smaller width. A phone magnifies a narrower picture more."""
LOWEST, TALLEST = 620, 1400
MARGIN = 62
"""Room for shallows, call-outs and plates."""
ROOMY_SPACING = 72
"""Territories this far apart have room for full-size labels."""
MOST_STRETCH = 2.1
"""The limit for a crowded strip relative to an empty one. More distorts well-known coasts."""
MOST_SKEW, SLIGHT_CROWD = 1.25, 0.15
FULL_CROWD = 5
"""The crowding at which a strip gets the maximum stretch."""
STRIP = 0.05
KNOTS = 120


@dataclass(frozen=True, slots=True)
class Canvas:
    size: tuple[int, int]
    sources: Points
    targets: Points
    """Each axis is interpolated linearly from `sources` to `targets`."""

    def place(self, points: Points) -> Points:
        axes = (np.interp(points[:, n], self.sources[:, n], self.targets[:, n]) for n in (0, 1))
        return np.column_stack(tuple(axes))


def plain_scale(extent: Points) -> float:
    room = np.array([WIDEST, TALLEST]) - 2 * MARGIN
    return float((room / np.maximum(extent, 1e-6)).min())


def fit(low: Points, high: Points, middles: Points, margin: float = MARGIN) -> Canvas:
    """Fits the box from `low` to `high`, stretching it where the territories' `middles` crowd."""
    extent = np.maximum(high - low, 1e-6)
    crowding = (ROOMY_SPACING / np.maximum(spacings(middles) * plain_scale(extent), 1)).clip(1, 3)
    shares = np.linspace(0, 1, KNOTS)
    stretches = np.column_stack(
        [_stretch(shares, (middles[:, n] - low[n]) / extent[n], crowding - 1) for n in (0, 1)]
    )
    targets = (np.cumsum(stretches, axis=0) - stretches[0]) * extent / KNOTS
    most = (np.array([WIDEST, TALLEST]) - 2 * margin) / targets[-1]
    # A crowded map also takes up some of the room that its proportions would leave empty.
    targets *= np.minimum(
        most, most.min() * float(np.clip(crowding.mean() - SLIGHT_CROWD, 1, MOST_SKEW))
    )
    size = np.maximum(np.round(targets[-1] + 2 * margin), (NARROWEST, LOWEST))
    sources = low + shares[:, None] * extent
    return Canvas((int(size[0]), int(size[1])), sources, targets + (size - targets[-1]) / 2)


def spacings(points: Points) -> NDArray[np.float64]:
    """The distance from each point to the nearest different point."""
    dots = shapely.points(points)
    pairs, distances = shapely.STRtree(dots).query_nearest(  # type: ignore[arg-type]
        dots, return_distance=True, exclusive=True, all_matches=False
    )
    nearest = np.zeros(len(points))
    nearest[pairs[0]] = distances
    return nearest


def _stretch(shares: Points, middles: Points, crowding: Points) -> Points:
    nearness = np.exp(-(((shares[:, None] - middles) / STRIP) ** 2) / 2)
    crowd: Points = (nearness * crowding).sum(axis=1)
    return 1 + (MOST_STRETCH - 1) * crowd / max(FULL_CROWD, float(crowd.max()))
