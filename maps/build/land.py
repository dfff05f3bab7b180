"""Merges provinces into territories whose outlines meet exactly."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

import shapely
from shapely import MultiPolygon, Polygon
from shapely.geometry.base import BaseGeometry

from maps.build.atlas import read_atlas
from maps.build.projection import project
from maps.build.source import MapSource
from maps.errors import MapError
from maps.layout import Line

PRECISION = 0.1
"""Pixels. A close-up magnifies a few times at most."""
LEAST_LAKE = 150
"""Square pixels. A smaller gap between territories is a flaw in the atlas, and is filled."""
COAST_SMOOTHING = 0.9
"""Pixels. Inlets and spits narrower than twice this would be all outline."""
SIMPLIFICATION = 1.1


def draw_up(source: MapSource) -> dict[str, MultiPolygon]:
    """Each territory's land on the picture, its largest island first."""
    rough = project(source, _gather(source))
    lands = _share_out({name: shapely.make_valid(land).buffer(0) for name, land in rough.items()})
    kept = [_without_specks(land, source.least_island) for land in lands.values()]
    simple = shapely.coverage_simplify(kept, SIMPLIFICATION)
    return {
        territory: MultiPolygon(sorted(islands(land), key=lambda island: -island.area))
        for territory, land in zip(lands, simple, strict=True)
    }


def islands(land: BaseGeometry) -> list[Polygon]:
    parts = shapely.get_parts(shapely.get_parts(land))
    return [part for part in parts if isinstance(part, Polygon) and not part.is_empty]


def as_line(geometry: BaseGeometry) -> Line:
    return tuple((round(x, 1), round(y, 1)) for x, y in shapely.get_coordinates(geometry).tolist())


def _gather(source: MapSource) -> dict[str, BaseGeometry]:
    atlas = read_atlas(source.atlas)
    known = set(atlas) | {province.partition("/")[0] for province in atlas}
    holder: dict[str, str] = {}
    for territory in source.territories:
        for name in territory.land:
            if name not in known:
                raise MapError(f"{territory.name} names {name!r}, which is not in the atlas.")
            if holder.setdefault(name, territory.id) != territory.id:
                raise MapError(f"{name!r} is in both {holder[name]} and {territory.id}.")
    pieces: dict[str, list[Polygon]] = defaultdict(list)
    for province, rings in atlas.items():
        if owner := holder.get(province) or holder.get(province.partition("/")[0]):
            for ring in rings:
                pieces[owner] += islands(shapely.make_valid(Polygon(_unwrapped(source, ring))))
    lands = {}
    for territory in source.territories:
        kept = pieces[territory.id]
        if territory.within:
            window = shapely.box(*territory.within)
            kept = [piece for piece in kept if window.contains(piece.centroid)]
        if not kept:
            raise MapError(f"{territory.name} is left with no land.")
        lands[territory.id] = shapely.union_all(kept)
    return lands


def _unwrapped(source: MapSource, ring: Line) -> Line:
    """What lies wholly west of the cut belongs at the far east."""
    if source.projection == "flat" or max(x for x, _ in ring) > source.west:
        return ring
    return tuple((x + 360, y) for x, y in ring)


def _share_out(rough: Mapping[str, BaseGeometry]) -> dict[str, BaseGeometry]:
    """Cuts the land along every outline, and gives each piece to exactly one territory."""
    names, lands = list(rough), list(rough.values())
    whole = shapely.union_all(lands).buffer(COAST_SMOOTHING, 3)
    whole = whole.buffer(-2 * COAST_SMOOTHING, 3).buffer(COAST_SMOOTHING, 3)
    whole = MultiPolygon([_without_ponds(island) for island in islands(whole)]).buffer(0)
    shapely.prepare(whole)
    outlines = [land.boundary for land in lands] + [whole.boundary]
    pieces = islands(shapely.polygonize([shapely.union_all(outlines, grid_size=PRECISION)]))
    nearby = shapely.STRtree(lands)
    shares: dict[str, list[Polygon]] = {name: [] for name in names}
    for piece in pieces:
        inside = piece.representative_point()
        if whole.contains(inside):
            shares[names[min(nearby.query_nearest(inside))]].append(piece)
    for name in (name for name in names if not shares[name]):
        raise MapError(f"{name} is too small to be drawn.")
    return {name: shapely.union_all(share) for name, share in shares.items()}


def _without_ponds(island: Polygon) -> Polygon:
    lakes = [hole for hole in island.interiors if Polygon(hole).area >= LEAST_LAKE]
    return Polygon(island.exterior, lakes)


def _without_specks(land: BaseGeometry, least: float) -> MultiPolygon:
    parts: Sequence[Polygon] = islands(land)
    largest = max(part.area for part in parts)
    return MultiPolygon([part for part in parts if part.area >= min(least, largest)])
