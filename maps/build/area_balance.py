"""Warps the map so that small territories grow and large ones shrink (a cartogram)."""

import math
from collections.abc import Mapping, Sequence

import shapely
from shapely.geometry.base import BaseGeometry

from maps.layout import Point

PASSES = 10
"""Many small steps, since one large step would make the mesh overlap itself."""
PULL = 0.22
REACH = 1.25
"""How far a territory's pull reaches, in its own radii. Less would bulge its outline."""
MESH_CELLS = 90
"""Cells across the map. The mesh is warped, and the outlines are interpolated in it."""
DECIMALS = 5

Pull = tuple[float, float, float, float]
"""A territory's middle, the square of its reach, and how much it grows."""


def evened(lands: Mapping[str, BaseGeometry], evenness: float) -> dict[str, BaseGeometry]:
    """Returns the warped land. An evenness of 1 aims at equal areas."""
    west, north, east, south = shapely.total_bounds(list(lands.values())).tolist()
    cell = (east - west) / MESH_CELLS
    columns, rows = MESH_CELLS + 2, int((south - north) / cell) + 2
    mesh = [(west + x * cell, north + y * cell) for y in range(rows) for x in range(columns)]
    outlines = [land.simplify(cell / 4, preserve_topology=True) for land in lands.values()]
    shares = [outline.area ** (1 - evenness) for outline in outlines]
    for _ in range(PASSES):
        pulls = _pulls(outlines, shares)
        mesh = [_pulled(x, y, pulls) for x, y in mesh]
        outlines = [
            shapely.set_coordinates(outline, [_pulled(x, y, pulls) for x, y in _points(outline)])
            for outline in outlines
        ]

    def interpolate(x: float, y: float) -> Point:
        (column, across), (row, down) = divmod((x - west) / cell, 1), divmod((y - north) / cell, 1)
        at = int(row) * columns + int(column)
        u, v = (
            (1 - down) * ((1 - across) * a + across * b) + down * ((1 - across) * c + across * d)
            for a, b, c, d in zip(
                *mesh[at : at + 2], *mesh[at + columns : at + columns + 2], strict=True
            )
        )
        return round(u, DECIMALS), round(v, DECIMALS)

    return {
        name: shapely.set_coordinates(land, [interpolate(x, y) for x, y in _points(land)])
        for name, land in lands.items()
    }


def _points(land: BaseGeometry) -> list[Point]:
    points: list[Point] = shapely.get_coordinates(land).tolist()
    return points


def _pulls(lands: Sequence[BaseGeometry], shares: Sequence[float]) -> list[Pull]:
    per_share = sum(land.area for land in lands) / sum(shares)
    return [
        (
            land.centroid.x,
            land.centroid.y,
            REACH * REACH * land.area / math.pi,
            # Rounded, as maths libraries differ in the last digits of a power.
            round(PULL * (math.sqrt(share * per_share / land.area) - 1), DECIMALS),
        )
        for land, share in zip(lands, shares, strict=True)
    ]


def _pulled(x: float, y: float, pulls: Sequence[Pull]) -> Point:
    across = down = 0.0
    for middle_x, middle_y, reach, growth in pulls:
        dx, dy = x - middle_x, y - middle_y
        strength = growth * reach / (reach + dx * dx + dy * dy)
        across += dx * strength
        down += dy * strength
    return x + across, y + down
