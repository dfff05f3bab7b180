"""The band of colour that runs all the way round a region: off its coasts, and over land."""

import math
from collections.abc import Mapping

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from maps import GameMap
from maps.layout import Line, Origin, Point
from render.drawing import palette
from render.drawing.palette import DARK, REGION_LIGHT, SEA, Family
from render.drawing.sheet import Sheet
from render.drawing.stencils import Stencil, stroked
from render.drawing.viewport import Viewport
from render.layers.tiles import Tile

REEF_WIDTH = 6.5
REEF_GROUND = 30
"""The light at which a region's colour is about as dark as the sea."""
FRONTIER_WIDTHS = (23, 21, 9)
"""From the outside in: ink, the two regions' bands, and the ink between them.

At 400 px the wide gap is what separates the regions, for colour-blind players too.
"""
NARROWEST_BANDED = 28
"""A band would hide a strip of land narrower than this, and with it whom the territory borders."""


def colour_of(game_map: GameMap, territory: str) -> Family:
    """The colour family of the territory's region."""
    return palette.region_family(game_map.tint_of(game_map.board.territories[territory].region))


def draw_frontiers(
    sheet: Sheet, game_map: GameMap, viewport: Viewport, tiles: Mapping[str, Tile], weight: float
) -> None:
    """Where two regions meet on land, each has its band on its own side."""
    lines = [seen for line in game_map.layout.frontiers for seen in viewport.lines(line)]
    rims, bands, gaps = (stroked(lines, width * weight, viewport.box) for width in FRONTIER_WIDTHS)
    for territory, tile in tiles.items():
        if _part_on(Stencil(tile.cover, tile.corner), rims).mask.getbbox():
            land = _broad_land(tile, round(NARROWEST_BANDED * weight / 2))
            sheet.shade(_part_on(land, rims), DARK)
            sheet.paint(_part_on(land, bands), colour_of(game_map, territory), REGION_LIGHT)
    sheet.shade(gaps, DARK)


def shallows(game_map: GameMap, viewport: Viewport, weight: float, plates: bool) -> Image.Image:
    """Draws the sea, with each region's shallows and the band around them.

    With `plates`, a line leads from each band to the place of the region's name plate.
    """
    layout = game_map.layout
    sea = Image.new("L", viewport.size, palette.entry(SEA))
    draw = ImageDraw.Draw(sea)
    for region in dict.fromkeys(owner for owner, _ in layout.shallows):
        number = game_map.tint_of(region)
        rings = [ring for owner, ring in layout.shallows if owner == region]
        if seen := [each for ring in rings for each in viewport.lines(ring)]:
            for ring in seen:
                draw.polygon(ring, fill=palette.shallows_entry(number))
            lines = [ring + ring[:1] for ring in seen]
            if plates and (plate := layout.plates.get(region)):
                _, shore = min((math.dist(plate, at), at) for ring in rings for at in ring)
                among = layout.origin is not Origin.BUILT and any(
                    _encloses(ring, plate) for ring in rings
                )
                lines += [] if among else viewport.lines((plate, shore))
            edge = stroked(lines, REEF_WIDTH * weight, viewport.box)
            line = Sheet(edge.mask.size, palette.region_family(number), REEF_GROUND, edge.corner)
            line.shade(edge, REGION_LIGHT)
            line.cut_out().stamp(sea)
    return sea


def _broad_land(tile: Tile, reach: int) -> Stencil:
    """The territory without strips narrower than twice `reach`. Small bends are kept."""
    land = tile.cover.convert("L")
    padded = land.crop((-reach, -reach, land.width + reach, land.height + reach))
    inland = padded.filter(ImageFilter.BoxBlur(reach)).point([0] * 240 + [255] * 16)
    near = inland.filter(ImageFilter.BoxBlur(2 * reach)).point([0] + [255] * 255)
    near = near.crop((reach, reach, land.width + reach, land.height + reach))
    return Stencil(ImageChops.darker(near, land), tile.corner)


def _part_on(land: Stencil, stencil: Stencil) -> Stencil:
    left, top = land.corner[0] - stencil.corner[0], land.corner[1] - stencil.corner[1]
    near = stencil.mask.crop((left, top, left + land.mask.width, top + land.mask.height))
    return Stencil(ImageChops.darker(near, land.mask.convert("L")), land.corner)


def _encloses(ring: Line, point: Point) -> bool:
    x, y = point
    edges = zip(ring, ring[1:] + ring[:1], strict=True)
    crossed = (
        (y0 > y) != (y1 > y) and x < x0 + (y - y0) * (x1 - x0) / (y1 - y0)
        for (x0, y0), (x1, y1) in edges
    )
    return sum(crossed) % 2 == 1
