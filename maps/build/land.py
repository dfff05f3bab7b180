"""Computes the territories' polygons, so that neighbours' outlines meet exactly."""

import math
from collections.abc import Iterable, Mapping

import shapely
from shapely import LineString, MultiPolygon, Polygon
from shapely.geometry.base import BaseGeometry

from maps.build.borders import parted, tidied, widened
from maps.build.pieces import as_line, islands
from maps.build.projection import project
from maps.build.provinces import gather
from maps.build.source import MapSource, TerritorySource
from maps.curves import between
from maps.errors import MapError

PRECISION = 0.1
"""Pixels. A close-up magnifies a few times at most."""
LEAST_LAKE = 150
"""Square pixels. A smaller gap between territories is a flaw in the atlas, and is filled."""
COAST_SMOOTHING = 1.2
"""Pixels. Inlets and spits narrower than twice this would be all outline."""
SIMPLIFICATION = 2.3
"""Details smaller than a square of this side are removed: on a phone they are noise."""
CORNER_RADIUS = 2.2


def draw_up(source: MapSource) -> dict[str, MultiPolygon]:
    """Each territory's land on the picture, its largest island first."""
    projected = project(source, gather(source))
    valid = {name: land.buffer(0) for name, land in projected.items()}
    claims = {each.id: _thickened(each, valid, source.least_island) for each in source.territories}
    if source.least_strait:
        claims = parted(claims, [lane.ends for lane in source.lanes], source.least_strait)
    coast = _smooth_coast(shapely.union_all(list(claims.values())))
    lands = _partition([*claims.values(), coast], claims, coast)
    if source.least_border:
        claims = widened(tidied(lands, source.least_border), source.least_border)
        lands = _partition([*claims.values(), coast], claims, coast)
    kept = [_without_small_islands(land, source.least_island) for land in lands.values()]
    lands = dict(zip(lands, shapely.coverage_simplify(kept, SIMPLIFICATION), strict=True))
    arcs = shapely.line_merge(shapely.union_all([land.boundary for land in lands.values()]))
    rounded = [_rounded(arc) for arc in shapely.get_parts(arcs)]
    lands = _partition(rounded, lands, shapely.union_all(list(lands.values())))
    return {name: _without_small_islands(land, source.least_island) for name, land in lands.items()}


def _thickened(
    territory: TerritorySource, lands: Mapping[str, BaseGeometry], least_island: float
) -> BaseGeometry:
    # Drop tiny islands first, or smoothing would join a chain of them into a land bridge.
    land: BaseGeometry = _without_small_islands(lands[territory.id], least_island / 3)
    if territory.swell:
        land = land.buffer(territory.swell, 3)
        for name, other in lands.items():
            if name != territory.id and land.intersects(other):
                land = land.difference(other)
    return land


def _smooth_coast(land: BaseGeometry) -> BaseGeometry:
    for step in (COAST_SMOOTHING, -2 * COAST_SMOOTHING, COAST_SMOOTHING):
        land = land.simplify(PRECISION).buffer(step, 3)
    return shapely.union_all([_without_small_holes(island) for island in islands(land)])


def _partition(
    cuts: Iterable[BaseGeometry], claims: Mapping[str, BaseGeometry], dry: BaseGeometry
) -> dict[str, BaseGeometry]:
    """Splits the land along every line, and gives each piece to the nearest territory."""
    lines = [cut if isinstance(cut, LineString) else cut.boundary for cut in cuts]
    pieces = islands(shapely.polygonize([shapely.union_all(lines, grid_size=PRECISION)]))
    parts = [(name, island) for name, land in claims.items() for island in islands(land)]
    nearby = shapely.STRtree([island for _, island in parts])
    shapely.prepare(dry)
    shares: dict[str, list[Polygon]] = {name: [] for name in claims}
    for piece in pieces:
        inside = piece.representative_point()
        if dry.contains(inside):
            shares[parts[min(nearby.query_nearest(inside))][0]].append(piece)
    for name in (name for name in claims if not shares[name]):
        raise MapError(f"{name} is too small to be drawn.")
    return {name: shapely.union_all(share) for name, share in shares.items()}


def _rounded(arc: LineString) -> LineString:
    """Rounds the corners, but keeps the ends, where three territories may meet."""
    points = as_line(arc)
    cut = [
        between(corner, other, min(0.27, CORNER_RADIUS / math.dist(corner, other)))
        for before, corner, after in zip(points, points[1:], points[2:], strict=False)
        for other in (before, after)
    ]
    return LineString([points[0], *cut, points[-1]])


def _without_small_holes(island: Polygon) -> Polygon:
    lakes = [hole for hole in island.interiors if Polygon(hole).area >= LEAST_LAKE]
    return Polygon(island.exterior, lakes)


def _without_small_islands(land: BaseGeometry, least: float) -> MultiPolygon:
    largest, *others = sorted(islands(land), key=lambda island: -island.area)
    return MultiPolygon([largest, *(island for island in others if island.area >= least)])
