"""Gives the atlas's provinces to the territories that name them."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

import shapely
from shapely import MultiPolygon, Polygon
from shapely.geometry.base import BaseGeometry

from maps.build.geography import read_atlas
from maps.build.pieces import islands
from maps.build.source import MapSource, TerritorySource
from maps.errors import MapError
from maps.layout import Box, Line


def gather(source: MapSource) -> dict[str, BaseGeometry]:
    """Each territory's land, in the atlas's units."""
    countries = {name.partition("/")[0] for each in source.territories for name in each.land}
    atlas = read_atlas(source.atlas, source.coarseness, countries)
    claimants = _claimants(source, atlas)
    pieces: dict[str, list[Polygon]] = defaultdict(list)
    for province, rings in atlas.items():
        if owners := claimants.get(province) or claimants.get(province.partition("/")[0]):
            for ring in rings:
                outline = shapely.make_valid(Polygon(_unwrapped(source, ring)), method="structure")
                for piece in _inside(source.within, islands(outline)):
                    pieces[_nearest(owners, piece).id].append(piece)
    lands: dict[str, BaseGeometry] = {}
    for territory in source.territories:
        kept = _inside(territory.within, islands(shapely.union_all(pieces[territory.id])))
        if not kept:
            raise MapError(f"{territory.name} is left with no land.")
        lands[territory.id] = MultiPolygon(kept)
    return lands


def _claimants(source: MapSource, provinces: Collection[str]) -> dict[str, list[TerritorySource]]:
    known = set(provinces) | {province.partition("/")[0] for province in provinces}
    claimants: dict[str, list[TerritorySource]] = {}
    for territory in source.territories:
        for name in territory.land:
            if name not in known:
                raise MapError(f"{territory.name} names {name!r}, which is not in the atlas.")
            owners = claimants.setdefault(name, [])
            if owners and not (owners[0].around and territory.around):
                raise MapError(
                    f"{name!r} is in both {owners[0].id} and {territory.id}. "
                    "To share it, give each an `around`."
                )
            owners.append(territory)
    return claimants


def _nearest(owners: Sequence[TerritorySource], piece: Polygon) -> TerritorySource:
    if len(owners) == 1:
        return owners[0]
    middle = piece.centroid.coords[0]
    return min(owners, key=lambda owner: min(math.dist(middle, point) for point in owner.around))


def _inside(window: Box | None, pieces: Iterable[Polygon]) -> list[Polygon]:
    return [each for each in pieces if not window or shapely.box(*window).contains(each.centroid)]


def _unwrapped(source: MapSource, ring: Line) -> Line:
    """Moves a ring that lies wholly west of `source.west` to the far east."""
    if source.projection == "flat" or max(x for x, _ in ring) > source.west:
        return ring
    return tuple((x + 360, y) for x, y in ring)
