"""Rasterises a chart, and finds candidate points for labels and lanes in each territory."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import shapely

from maps.readers.charting.chart import Chart, signed_area
from maps.readers.charting.raster import Index, Points, depths, painted, values_at

CELL = 2
DEEPEST = 24
"""Cells. Anywhere this far inland has room for any label."""
LANDING_DEPTH = 4
MOST_LANDINGS = 100
MOST_SPOTS = 48


@dataclass(frozen=True, slots=True)
class Land:
    area: float
    heart: Points
    spots: Points
    """Candidate points for its label, starting with `heart`."""
    landings: Points
    """Just inside its outline, where a lane might end."""


@dataclass(frozen=True, slots=True)
class Survey:
    size: tuple[int, int]
    index: Index
    lands: list[Land]

    @classmethod
    def of(cls, chart: Chart) -> Self:
        # The renderer's order: smaller territories are painted over larger ones.
        order = sorted(range(len(chart.rings)), key=lambda at: -signed_area(chart.rings[at][0]))
        index = painted(chart.size, ((at + 1, r) for at in order for r in chart.rings[at]), CELL)
        depth = depths(index, DEEPEST).ravel()
        cells = np.argsort(index.ravel(), kind="stable")
        ends = np.cumsum(np.bincount(index.ravel(), minlength=len(chart.rings) + 1))
        lands = []
        for at, own in enumerate(np.split(cells, ends)[1:-1]):
            points = (np.column_stack(np.divmod(own, index.shape[1])[::-1]) + 0.5) * CELL
            home = chart.rings[at][chart.homes[at]] if at in chart.homes else None
            lands.append(
                _land(points, depth[own].astype(float), home)
                if len(own)
                else _tiny_land(chart.rings[at][0])
            )
        return cls(chart.size, index, lands)

    def owners_at(self, points: Points) -> Index:
        return values_at(self.index, points, CELL)


def _land(points: Points, depth: Points, home: Points | None) -> Land:
    area = len(points) * CELL**2
    landings = _thinned(points[depth == min(LANDING_DEPTH, (depth.max() + 1) // 2)], MOST_LANDINGS)
    if home is not None and (within := shapely.contains_xy(shapely.Polygon(home), points)).any():
        points, depth = points[within], depth[within]
    deepest = points[depth == depth.max()]
    heart = deepest[np.hypot(*(deepest - points.mean(axis=0)).T).argmin()]
    spots = _thinned(points[depth >= min(0.4 * depth.max(), 8)], MOST_SPOTS)
    return Land(area, heart, np.vstack((heart, spots)), landings)


def _tiny_land(ring: Points) -> Land:
    middle = ring.mean(axis=0, keepdims=True)
    return Land(0, middle[0], middle, middle)


def _thinned(points: Points, most: int) -> Points:
    """Thins the points evenly to at most `most`, keeping one per grid square."""
    side = max(CELL, CELL * (len(points) / most) ** 0.5 / 1.3)
    while len(points) > most:
        side *= 1.3
        squares = (points // side).astype(np.int64)
        points = points[np.unique(squares[:, 0] << 16 | squares[:, 1], return_index=True)[1]]
    return points
