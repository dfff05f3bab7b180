"""Chooses where each badge, code and region plate stands on the board."""

from collections.abc import Mapping, Sequence

import shapely
from PIL import Image, ImageDraw
from shapely import LineString, MultiPolygon

from maps.build.land_labels import CELL, LabelSpot, settle, spot_at, spots_on
from maps.build.pieces import as_line
from maps.build.sea_labels import OpenWater
from maps.build.source import MapSource, TerritorySource
from maps.errors import MapError
from maps.layout import BADGE_SIZE, Lane, Line, Point, Shape, box_around, code_size, plate_size

LANE_END_RADIUS = 8


def place_labels(
    source: MapSource,
    lands: Mapping[str, MultiPolygon],
    lanes: Sequence[Lane],
    shallows: Sequence[tuple[str, Line]],
) -> tuple[dict[str, Shape], dict[str, Point]]:
    rings = {
        territory: tuple(as_line(island.exterior)[:-1] for island in land.geoms)
        for territory, land in lands.items()
    }
    hearts = {territory: _heart(land) for territory, land in lands.items()}
    taken = _taken(source, lanes, hearts)
    places = settle(
        {
            each.id: _given(each, hearts[each.id])
            or spots_on(rings[each.id], each.code, source.size, taken)
            for each in source.territories
        },
        given={each.id for each in source.territories if each.label or each.callout},
    )
    sea = OpenWater(source.size, lands, shallows)
    for lane in lanes:
        sea.take(LineString(lane.path))
    for region in source.regions:
        if region.plate:
            sea.take_box(box_around(region.plate, plate_size(region.name)))
    shapes = {}
    for each in sorted(source.territories, key=lambda each: each.id not in places):
        heart, callout = hearts[each.id], bool(each.callout) or each.id not in places
        place = places.get(each.id) or _callout_at_sea(sea, each, heart)
        for box in (*place.boxes, place.wide):
            sea.take_box(box)
        if callout:
            sea.take(LineString((heart, place.badge)))
        shapes[each.id] = Shape(rings[each.id], heart, place.badge, place.code, callout)
    return {territory: shapes[territory] for territory in lands}, _plates(source, sea)


def _heart(land: MultiPolygon) -> Point:
    return as_line(shapely.maximum_inscribed_circle(land.geoms[0], 0.5))[0]


def _taken(source: MapSource, lanes: Sequence[Lane], hearts: Mapping[str, Point]) -> Image.Image:
    """A mask of what no label may cover: lanes, and the source's plates and call-outs."""
    cells = Image.new("L", (source.size[0] // CELL, source.size[1] // CELL))
    draw = ImageDraw.Draw(cells)
    leaders = [(hearts[each.id], each.callout) for each in source.territories if each.callout]
    for line in (*(lane.path for lane in lanes), *leaders):
        draw.line([(x / CELL, y / CELL) for x, y in line], fill=255)
    for x, y in (end for lane in lanes for end in (lane.path[0], lane.path[-1])):
        draw.circle((x / CELL, y / CELL), LANE_END_RADIUS / CELL, fill=255)
    for region in source.regions:
        if region.plate:
            box = box_around(region.plate, plate_size(region.name))
            draw.rectangle([edge / CELL for edge in box], fill=255)
    return cells


def _given(source: TerritorySource, heart: Point) -> list[LabelSpot]:
    if source.callout:
        return [_called_out(source.callout, source.code, heart)]
    if source.label:
        x, y = source.label
        return [spot_at((x, y + code_size(source.code)[1] / 2), (0, -1), source.code)]
    return []


def _called_out(middle: Point, code: str, heart: Point) -> LabelSpot:
    """Places a call-out, with the code on the side away from the line to the badge."""
    away = 1 if middle[0] >= heart[0] else -1
    return spot_at((middle[0] - away * code_size(code)[0] / 2, middle[1]), (away, 0), code)


def _callout_at_sea(sea: OpenWater, source: TerritorySource, heart: Point) -> LabelSpot:
    size = (BADGE_SIZE[0] + code_size(source.code)[0], BADGE_SIZE[1])
    middle = sea.for_callout(source.id, heart, size)
    if middle is None:
        raise MapError(f"There is no room for the badge of {source.name}; give it a `callout`.")
    return _called_out(middle, source.code, heart)


def _plates(source: MapSource, sea: OpenWater) -> dict[str, Point]:
    plates = {region.id: region.plate for region in source.regions if region.plate}
    spots = {
        region: sea.for_plate(region.id, plate_size(region.name))
        for region in source.regions
        if not region.plate
    }
    # Regions with the fewest options go first.
    for region in sorted(spots, key=lambda region: len(spots[region])):
        size = plate_size(region.name)
        line = next((line for line in spots[region] if sea.is_free(line, size)), None)
        if line is None:
            raise MapError(f"There is no room for the name of {region.name}; give it a `plate`.")
        plates[region.id] = line[0]
        sea.take_box(box_around(line[0], size))
        sea.take(LineString(line))
    return {region.id: plates[region.id] for region in source.regions}
