"""Finds places at sea for call-outs and region name plates."""

import math
from collections.abc import Mapping, Sequence
from itertools import compress, product

import shapely
from shapely import LineString, MultiPolygon, Polygon
from shapely.geometry.base import BaseGeometry

from maps.layout import Box, Line, Point, box_around

STEP = 8
EDGE_MARGIN = 8
ELBOW_ROOM = 6
"""Pixels between a label and whatever else is in the sea."""
CALLOUT_REACH = 260
CROSSING_COST = 3
"""For each pixel of a call-out's line that runs over another territory or label."""
PLATE_REACH = 260
LANDFALL = 30
"""Within this many pixels of the shore, a plate's line may pass close to a label or lane."""
INSHORE_COST = 120
"""The cost, in pixels of distance, of a plate that lies on any region's shallows."""
MIDDLE_COST = 0.12
"""For each pixel between a plate and the middle of its region."""


class OpenWater:
    """Tracks the occupied parts of the sea, and finds free places."""

    def __init__(
        self,
        size: tuple[int, int],
        lands: Mapping[str, MultiPolygon],
        shallows: Sequence[tuple[str, Line]],
    ) -> None:
        self._size = size
        self._lands = lands
        self._shallows = shallows
        self._all_land = shapely.union_all(list(lands.values()))
        self._all_shallows = shapely.union_all([Polygon(ring).buffer(0) for _, ring in shallows])
        self._taken: BaseGeometry = Polygon()
        shapely.prepare([self._all_land, self._all_shallows])

    def take(self, what: BaseGeometry) -> None:
        self._taken = self._taken.union(what.buffer(ELBOW_ROOM, 1))
        shapely.prepare(self._taken)

    def take_box(self, box: Box) -> None:
        self.take(shapely.box(*box))

    def is_free(self, leader: Line, size: Point) -> bool:
        """Whether a label fits at the start of this line, and nothing lies across the line."""
        label = shapely.box(*box_around(leader[0], size))
        at_sea = LineString(leader).difference(shapely.Point(leader[-1]).buffer(LANDFALL, 2))
        return self._taken.disjoint(label) and self._taken.disjoint(at_sea)

    def for_callout(self, territory: str, heart: Point, size: Point) -> Point | None:
        foreign = self._all_land.difference(self._lands[territory])
        least, best = math.inf, None
        spots = self._free(shapely.Point(heart), CALLOUT_REACH, size)
        for distance, spot in sorted((round(math.dist(heart, at), 3), at) for at in spots):
            if distance >= least:
                break
            line = LineString((heart, spot))
            crossed = line.intersection(foreign).length + line.intersection(self._taken).length
            if (cost := round(distance + CROSSING_COST * crossed, 3)) < least:
                least, best = cost, spot
        return best

    def for_plate(self, region: str, size: Point) -> list[Line]:
        """Candidate lines from a plate's place to the region's nearest shallows, best first."""
        rings = [ring for owner, ring in self._shallows if owner == region]
        own = MultiPolygon([Polygon(ring) for ring in rings])
        spots = self._free(own, PLATE_REACH, size)
        if not spots:
            return []
        shore = [point for ring in rings for point in ring]
        nearest = shapely.STRtree(shapely.points(shore)).nearest(shapely.points(spots))
        leaders = [(spot, shore[at]) for spot, at in zip(spots, nearest, strict=True)]
        overland = shapely.intersects(self._all_land, shapely.linestrings(leaders))
        inshore = shapely.dwithin(self._all_shallows, _boxes(spots, size), ELBOW_ROOM)
        middle = own.centroid.coords[0]
        costs: dict[Line, float] = {
            leader: math.dist(*leader)
            + MIDDLE_COST * math.dist(leader[0], middle)
            + (INSHORE_COST if close else 0)
            for leader, blocked, close in zip(leaders, overland, inshore, strict=True)
            if not blocked
        }
        return sorted(costs, key=lambda leader: (round(costs[leader], 3), leader))

    def _free(self, near: BaseGeometry, reach: float, size: Point) -> list[Point]:
        across, down = (
            range(math.ceil(side / 2) + EDGE_MARGIN, int(room - side / 2) - EDGE_MARGIN, STEP)
            for side, room in zip(size, self._size, strict=True)
        )
        grid: list[Point] = list(product(across, down))
        water = near.simplify(STEP).buffer(reach, 2).difference(self._all_land)
        spots = list(compress(grid, shapely.contains_xy(water, grid))) if grid else []
        if not spots:
            return []
        labels = _boxes(spots, size)
        blocked = shapely.dwithin(self._all_land, labels, ELBOW_ROOM)
        return list(compress(spots, ~(blocked | shapely.intersects(self._taken, labels))))


def _boxes(middles: Sequence[Point], size: Point) -> list[Polygon]:
    left, top, right, bottom = zip(*(box_around(each, size) for each in middles), strict=True)
    return list(shapely.box(left, top, right, bottom))
