"""What lies in the sea: lanes, and the band of shallows that ties a region's islands together."""

from collections.abc import Mapping

import shapely
from shapely import LineString, MultiPolygon, affinity
from shapely.geometry.base import BaseGeometry
from shapely.ops import nearest_points

from maps.build.land import as_line, islands
from maps.build.source import LaneSource
from maps.curves import bend
from maps.errors import MapError
from maps.layout import Lane, Line

LANDING_DEPTH = 5
"""A lane ends this far inland, so that even one across a narrow strait shows."""
SHALLOWS_WIDTH = 11
SHALLOWS_BRIDGE = 30
"""Islands of one region share their shallows when they are within twice this of each other."""
SHORE_STEP = 6


def lay_lane(source: LaneSource, lands: Mapping[str, MultiPolygon], width: int) -> Lane:
    for end in source.ends:
        if end not in lands:
            raise MapError(f"A lane ends at {end!r}, which is no territory.")
    here, there = (_landings(lands[end]) for end in source.ends)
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
    """Where two regions' shallows would overlap, the water goes to the nearer shore."""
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
        # Shrunk and regrown, which parts it from the next region's and rounds its corners.
        for water in islands(band.intersection(nearest).buffer(-6).buffer(4)):
            rings.append((region, as_line(water.exterior.simplify(0.15))))
    return tuple(rings)


def _landings(land: MultiPolygon) -> BaseGeometry:
    inland = land.buffer(-LANDING_DEPTH)
    return land.geoms[0].representative_point() if inland.is_empty else inland
