"""Chooses where each badge, code and region plate stands on the board."""

from collections.abc import Mapping, Sequence

import shapely
from shapely import MultiPolygon

from maps.build.land import as_line
from maps.build.source import MapSource, TerritorySource
from maps.errors import MapError
from maps.layout import BADGE_SIZE, Lane, Line, Point, Shape, box_around, code_size, plate_size
from maps.placing import Placer

CELL = 2
LEAST_FIT = 0.55
"""A label with less of itself than this on its own land becomes a call-out."""
CLEARANCES = ((116, 44), (50, 72))
"""Kept clear around a badge: for four digits, and for the points of a star."""
STACKED_PREFERENCE = 0.04
"""A code goes above its badge unless it fits this much better beside it."""


def place_labels(
    source: MapSource,
    lands: Mapping[str, MultiPolygon],
    lanes: Sequence[Lane],
    size: tuple[int, int],
) -> tuple[dict[str, Shape], dict[str, Point]]:
    rings = {
        territory: tuple(as_line(island.exterior)[:-1] for island in land.geoms)
        for territory, land in lands.items()
    }
    placer = Placer(size, (ring for each in rings.values() for ring in each), CELL)
    for lane in lanes:
        placer.take_line(lane.path)
    for region in source.regions:
        if region.plate:
            placer.take(box_around(region.plate, plate_size(region.name)))
    shapes = {}
    # Those with the least choice choose first.
    for each in sorted(
        source.territories, key=lambda t: (not (t.callout or t.label), lands[t.id].area)
    ):
        shapes[each.id] = _place(placer, each, rings[each.id], _heart(lands[each.id]))
        for clearance in CLEARANCES:
            placer.take(box_around(shapes[each.id].badge, clearance))
    plates = {}
    for region in source.regions:
        middle = shapely.union_all([lands[each.id] for each in region.territories]).centroid
        plate = region.plate or placer.beside((middle.x, middle.y), plate_size(region.name))
        if plate is None:
            raise MapError(f"There is no room for the name of {region.name}; give it a `plate`.")
        placer.take(box_around(plate, plate_size(region.name)))
        plates[region.id] = plate
    return {territory: shapes[territory] for territory in lands}, plates


def _heart(land: MultiPolygon) -> Point:
    return as_line(shapely.maximum_inscribed_circle(land.geoms[0], 0.5))[0]


def _place(placer: Placer, source: TerritorySource, rings: tuple[Line, ...], heart: Point) -> Shape:
    (code_width, code_height), (width, height) = code_size(source.code), BADGE_SIZE
    stacked, abreast = (width, height + code_height), (width + code_width, height)
    if not source.callout:
        area = placer.area(rings)
        spots = (
            [(1.0, source.label, stacked)]
            if source.label
            else [
                (spot.fit + preference, spot.middle, size)
                for size, preference in ((stacked, STACKED_PREFERENCE), (abreast, 0))
                if (spot := placer.inside(area, size)) and spot.fit >= LEAST_FIT
            ]
        )
        if spots:
            _, (x, y), size = max(spots)
            placer.take(box_around((x, y), size))
            if size == stacked:
                return Shape(rings, heart, (x, y + code_height / 2), (x, y - height / 2))
            return Shape(rings, heart, (x + code_width / 2, y), (x - width / 2, y))
    middle = source.callout or placer.beside(heart, abreast)
    if middle is None:
        raise MapError(f"There is no room for the badge of {source.name}; give it a `callout`.")
    placer.take(box_around(middle, abreast))
    x, y = middle
    # The code stands on the far side, clear of the line that leads to the badge.
    away = 1 if x >= heart[0] else -1
    badge, code = (x - away * code_width / 2, y), (x + away * width / 2, y)
    return Shape(rings, heart, badge, code, callout=True)
