"""Projects the atlas onto the picture, enlarging the areas where territories are crowded."""

import math
from collections.abc import Callable, Mapping

import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from maps.build.area_balance import evened
from maps.build.source import MapSource
from maps.layout import Point

DECIMALS = 5
"""Maths libraries differ in their last digits, which must not change a map."""


def project(source: MapSource, lands: Mapping[str, BaseGeometry]) -> dict[str, BaseGeometry]:
    warp = _warping(source)
    warped = {
        territory: shapely.set_coordinates(
            land, [warp(x, y) for x, y in shapely.get_coordinates(land).tolist()]
        )
        for territory, land in lands.items()
    }
    if source.evenness:
        warped = evened(warped, source.evenness)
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


def _warping(source: MapSource) -> Callable[[float, float], Point]:
    lenses = [(*_flatten(source, *lens.at), *lens.radius, *lens.power) for lens in source.lenses]
    columns = [(*band.between, band.power) for band in source.columns]
    rows = [
        (
            _flatten(source, 0, band.between[0])[1],
            _flatten(source, 0, band.between[1])[1],
            band.power,
        )
        for band in source.rows
    ]

    def warp(x: float, y: float) -> Point:
        x, y = _flatten(source, x, y)
        across = sum(_widening(x, *band) for band in columns)
        down = sum(_widening(y, *band) for band in rows)
        for middle_x, middle_y, radius_x, radius_y, power_x, power_y in lenses:
            dx, dy = x - middle_x, y - middle_y
            strength = 1 / (1 + (dx / radius_x) ** 2 + (dy / radius_y) ** 2)
            across += dx * (power_x - 1) * strength
            down += dy * (power_y - 1) * strength
        return round(x + across, DECIMALS), round(y + down, DECIMALS)

    return warp


def _widening(at: float, one: float, other: float, power: float) -> float:
    """The shift that a band causes. It is eased, so that coasts get no kink at its edges."""
    middle, half = (one + other) / 2, abs(other - one) / 2
    return (power - 1) * half * math.tanh((at - middle) / half)


def _flatten(source: MapSource, x: float, y: float) -> Point:
    if source.projection == "flat":
        return x, y
    if source.projection == "azimuthal":
        return _azimuthal(source.centre, x, y)
    return x, -math.degrees(1.25 * math.asinh(math.tan(math.radians(0.8 * y))))


def _azimuthal(centre: Point, x: float, y: float) -> Point:
    """Lambert's equal-area projection. Near the centre, a unit is a degree of latitude."""
    east, north, tilt = map(math.radians, (x - centre[0], y, centre[1]))
    up, towards = math.sin(north), math.cos(north) * math.cos(east)
    scale = math.degrees(math.sqrt(2 / (1 + math.sin(tilt) * up + math.cos(tilt) * towards)))
    return (
        scale * math.cos(north) * math.sin(east),
        scale * (math.sin(tilt) * towards - math.cos(tilt) * up),
    )
