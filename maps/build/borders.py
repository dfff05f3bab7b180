"""Adjusts outlines so that even a phone shows which territories touch."""

from collections.abc import Iterable, Mapping
from itertools import combinations

import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from maps.build.pieces import islands

TOUCH = 1
"""Pixels. Territories this close count as meeting."""
SEAM = 0.05
"""Extra pixels moved with a piece of land, so that no sliver stays behind."""
NECK = 0.55
"""A strip of land is thin if it is narrower than this share of the minimum border."""
LEAST_ENCLOSURE = 0.55
"""A strip with less of its edge on other land is a cape or an isthmus, and is kept."""
LEAST_EXCLAVE = 1500
"""Square pixels. A smaller one would not be recognised as part of its territory."""


def parted(
    lands: Mapping[str, BaseGeometry], pairs: Iterable[tuple[str, str]], least: float
) -> dict[str, BaseGeometry]:
    """Widens the water between each pair of territories to `least` pixels."""
    lands = dict(lands)
    for one, other in pairs:
        if lands[one].dwithin(lands[other], least):
            channel = (
                lands[one].buffer(least / 2, 3).intersection(lands[other].buffer(least / 2, 3))
            )
            for end in (one, other):
                lands[end] = lands[end].difference(channel.buffer(least / 2, 3))
    return lands


def tidied(lands: Mapping[str, BaseGeometry], least: float) -> dict[str, BaseGeometry]:
    """Gives thin strips between other territories, and small exclaves, to a neighbour."""
    lands = dict(lands)
    for name in lands:
        body = lands[name].buffer(-least * NECK / 2, 3).buffer(least * NECK / 2 + TOUCH, 3)
        for strip in islands(lands[name].difference(body)):
            _reassign(lands, name, strip, LEAST_ENCLOSURE)
        for exclave in sorted(islands(lands[name]), key=lambda island: island.area)[:-1]:
            if exclave.area < LEAST_EXCLAVE:
                _reassign(lands, name, exclave, 0)
    return lands


def widened(lands: Mapping[str, BaseGeometry], least: float) -> dict[str, BaseGeometry]:
    """Lengthens borders shorter than `least` by dividing the land around them between the two."""
    lands = dict(lands)
    for pair in combinations(lands, 2):
        one, other = pair
        # On a coast, half of the circle is sea, so a larger one is needed.
        for radius in (least / 2 + TOUCH, least * 0.75):
            if not lands[one].envelope.dwithin(lands[other].envelope, TOUCH):
                break
            contact = lands[one].boundary.intersection(lands[other].buffer(TOUCH, 2))
            if contact.is_empty or 2 * shapely.minimum_bounding_radius(contact) >= least:
                break
            _divide(lands, pair, contact.centroid.buffer(radius, 4))
    return lands


def _reassign(lands: dict[str, BaseGeometry], owner: str, piece: Polygon, enclosure: float) -> None:
    """Gives a piece to its main neighbour, if over `enclosure` of its edge is a land border."""
    rim = piece.buffer(TOUCH / 2, 1).exterior
    along = {
        name: rim.intersection(land).length
        for name, land in lands.items()
        if name != owner and land.intersects(rim)
    }
    if sum(along.values()) > enclosure * rim.length:
        neighbour = max(along, key=along.__getitem__)
        lands[owner] = lands[owner].difference(piece.buffer(SEAM, 1))
        lands[neighbour] = lands[neighbour].union(piece.buffer(SEAM, 1))


def _divide(lands: dict[str, BaseGeometry], pair: tuple[str, str], spot: Polygon) -> None:
    sides = shapely.MultiPoint([lands[each].intersection(spot).centroid for each in pair])
    halves = shapely.voronoi_polygons(sides, extend_to=spot, ordered=True)
    dry = shapely.union_all([land.intersection(spot) for land in lands.values()]).buffer(TOUCH / 2)
    for name in lands:
        if lands[name].intersects(spot):
            lands[name] = lands[name].difference(spot)
    for name, half in zip(pair, halves.geoms, strict=True):
        lands[name] = lands[name].union(half.intersection(spot).intersection(dry))
