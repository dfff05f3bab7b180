"""Computes the lanes, and the shallows: the band of coastal water around each region."""

from collections.abc import Mapping

import shapely
from shapely import LineString, MultiPolygon, affinity
from shapely.geometry.base import BaseGeometry
from shapely.ops import nearest_points

from maps.build.pieces import as_line, islands
from maps.build.source import LaneSource, MapSource
from maps.curves import bend
from maps.layout import Lane, Line

LANDING_ROOM = 2.6
"""Clearance around a lane's end, in multiples of its distance inland."""
SHALLOWS_WIDTH = 11
SHALLOWS_BRIDGE = 30
"""Islands of one region share their shallows when they are within twice this of each other."""
SHORE_STEP = 6


def lay_lanes(source: MapSource, lands: Mapping[str, MultiPolygon]) -> tuple[Lane, ...]:
    lanes: list[Lane] = []
    for lane in source.lanes:
        landed = [point for laid in lanes for point in (laid.path[0], laid.path[-1])]
        ends = shapely.MultiPoint([(x % source.size[0], y) for x, y in landed])
        here, there = (_landings(end, lands, ends, source.landing) for end in lane.ends)
        lanes.append(_lay(lane, here, there, source.size[0]))
    return tuple(lanes)


def _lay(source: LaneSource, here: BaseGeometry, there: BaseGeometry, width: int) -> Lane:
    if source.near:
        here, there = (
            nearest_points(shore, shapely.Point(point))[0]
            for shore, point in zip((here, there), source.near, strict=True)
        )
    if source.across_edge:
        eastwards = here.centroid.x > there.centroid.x
        there = affinity.translate(there, width if eastwards else -width)
    start, finish = as_line(LineString(nearest_points(here, there)))
    path = bend(start, source.via, finish) if source.via else (start, finish)
    return Lane(source.ends, as_line(LineString(path)))


def shallows(regions: Mapping[str, BaseGeometry]) -> tuple[tuple[str, Line], ...]:
    """Outlines each region's shallows. Where two overlap, the nearer shore gets the water."""
    shore = {
        point: region
        for region, land in regions.items()
        for point in as_line(land.buffer(-1).simplify(1).segmentize(SHORE_STEP))
    }
    cells = shapely.voronoi_polygons(shapely.MultiPoint(list(shore)), ordered=True).geoms
    rings = []
    for region, land in regions.items():
        own = [cell for cell, owner in zip(cells, shore.values(), strict=True) if owner == region]
        nearest = shapely.union_all(shapely.make_valid(own))
        band = land.simplify(1).buffer(SHALLOWS_WIDTH + SHALLOWS_BRIDGE).buffer(-SHALLOWS_BRIDGE)
        # Shrinking and regrowing leaves a gap to the next region and rounds the corners.
        for water in islands(band.intersection(nearest).buffer(-6).buffer(4)):
            rings.append((region, as_line(water.exterior.simplify(0.15))))
    return tuple(rings)


def _landings(
    territory: str, lands: Mapping[str, MultiPolygon], lane_ends: BaseGeometry, depth: float
) -> BaseGeometry:
    """Where a lane may end: inland, and if possible clear of other territories and lanes."""
    land = lands[territory]
    inland = land.buffer(-depth)
    if inland.is_empty:
        return land.geoms[0].representative_point()
    beside = [each for name, each in lands.items() if name != territory and each.intersects(land)]
    clear = inland.difference(shapely.union_all([lane_ends, *beside]).buffer(LANDING_ROOM * depth))
    return inland if clear.is_empty else clear
