"""From the atlas to the picture. A board needs room where play is crowded, not true areas."""

import math
from collections.abc import Mapping

import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from maps.build.source import MapSource
from maps.layout import Point


def project(source: MapSource, lands: Mapping[str, BaseGeometry]) -> dict[str, BaseGeometry]:
    def warp(land: BaseGeometry) -> BaseGeometry:
        points = [_warp(source, x, y) for x, y in shapely.get_coordinates(land).tolist()]
        return shapely.set_coordinates(land, points)

    warped = {territory: warp(land) for territory, land in lands.items()}
    west, north, east, south = shapely.total_bounds(list(warped.values()))
    left, top, right, bottom = source.frame
    across, down = (right - left) / (east - west), (bottom - top) / (south - north)
    fitting = (across, 0, 0, down, left - west * across, top - north * down)
    placed = {}
    for territory in source.territories:
        land = affinity.affine_transform(warped[territory.id], fitting)
        land = affinity.scale(land, territory.grow, territory.grow)
        placed[territory.id] = affinity.translate(land, *territory.move)
    return placed


def _warp(source: MapSource, x: float, y: float) -> Point:
    x, y = _flatten(source, x, y)
    across = down = 0.0
    for lens in source.lenses:
        middle = _flatten(source, *lens.at)
        dx, dy = x - middle[0], y - middle[1]
        strength = (1 + (dx / lens.radius[0]) ** 2 + (dy / lens.radius[1]) ** 2) ** -1
        across += dx * (lens.power[0] - 1) * strength
        down += dy * (lens.power[1] - 1) * strength
    for band in source.columns:
        across += _widening(x, *band.between, band.power)
    for band in source.rows:
        one, other = (_flatten(source, 0, edge)[1] for edge in band.between)
        down += _widening(y, one, other, band.power)
    return x + across, y + down


def _widening(at: float, one: float, other: float, power: float) -> float:
    """Eased in and out, so that no coast gets a kink at the edge of a band."""
    middle, half = (one + other) / 2, abs(other - one) / 2
    return (power - 1) * half * math.tanh((at - middle) / half)


def _flatten(source: MapSource, x: float, y: float) -> Point:
    if source.projection == "flat":
        return x, y
    return x, -math.degrees(1.25 * math.asinh(math.tan(math.radians(0.8 * y))))
