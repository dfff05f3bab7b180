"""Converts shapely geometries to polygons and points."""

import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from maps.layout import Line


def islands(land: BaseGeometry) -> list[Polygon]:
    parts = shapely.get_parts(shapely.get_parts(land))
    return [part for part in parts if isinstance(part, Polygon) and not part.is_empty]


def as_line(geometry: BaseGeometry) -> Line:
    return tuple((round(x, 1), round(y, 1)) for x, y in shapely.get_coordinates(geometry).tolist())
