"""Everything in a picture that no move changes: sea, outlines, lanes and names.

It is drawn once for each map and viewport. A position then only recolours its tiles.
"""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from PIL import Image, ImageDraw

from maps import GameMap
from maps.curves import stretch
from maps.layout import Line, Origin, Point
from render import palette
from render.labels import Label
from render.lanes import draw_lanes
from render.palette import DARK, FLAT, SEA, STEP, WHITE
from render.sheet import Sheet
from render.stencils import dot, filled, outlined, stroked
from render.tiles import Mosaic, cut_tiles
from render.viewport import Viewport

BORDER_WIDTH = 3
REEF_WIDTH = 2.4
REEF_GROUND = 30
"""The light at which a region's colour is about as dark as the sea."""
FRONTIER_WIDTH = 10
FRONTIER_CORE = 3.7
WALL_WIDTH = 13
LEADER_GAP = 21
"""A call-out's line stops this far from its badge's middle, in case there is no badge."""
DIMMED = FLAT - 2 * STEP


@dataclass(frozen=True, slots=True, eq=False)
class Ground:
    viewport: Viewport
    labels: Mapping[str, Label]
    mosaic: Mosaic


def lay_ground(
    game_map: GameMap,
    viewport: Viewport,
    labels: Mapping[str, Label],
    dimmed: Collection[str] = (),
    plates: bool = False,
    focus: Collection[str] = (),
) -> Ground:
    """With `plates`, a line leads from each region to the place of its name plate.

    A close-up names its `focus`, which decides the lanes that stand out.
    """
    layout = game_map.layout
    lands = viewport.lands(layout)
    # Lines thicken in a close-up, but far less than the land grows.
    weight = viewport.zoom**0.35 * layout.scale**0.65
    sheet = Sheet(viewport.size)
    shallows = _shallows(game_map, viewport, plates)
    shaded = [ring for territory in lands if territory in dimmed for ring in lands[territory]]
    sheet.shade(filled(shaded, within=viewport.box), DIMMED)
    outlines = [ring for rings in lands.values() for ring in rings]
    sheet.shade(outlined(outlines, BORDER_WIDTH * weight, viewport.box), DARK)
    walls = [seen for line in layout.walls for seen in viewport.lines(line)]
    sheet.shade(stroked(walls, WALL_WIDTH * weight, viewport.box), DARK)
    frontiers = [seen for line in layout.frontiers for seen in viewport.lines(line)]
    sheet.shade(stroked(frontiers, FRONTIER_WIDTH * weight, viewport.box), DARK)
    sheet.shade(stroked(frontiers, FRONTIER_CORE * weight, viewport.box), WHITE)
    draw_lanes(sheet, game_map, viewport, labels, weight, focus)
    _draw_labels(sheet, labels.values())
    shades = sheet.entries()
    tiles = cut_tiles(shades, lands)
    # With the tiles cut, the shallows go wherever nothing has been drawn.
    open_water = shades.point([255 * (each == palette.entry(SEA)) for each in range(256)], "1")
    shades.paste(shallows, mask=open_water)
    return Ground(viewport, labels, Mosaic(shades, tiles))


def _draw_labels(sheet: Sheet, labels: Collection[Label]) -> None:
    for label in labels:
        if label.pin:
            reach = math.dist(label.pin, label.badge) - LEADER_GAP * label.scale
            leader = stretch((label.pin, label.badge), 0, reach)
            for light, width in ((DARK, 4.5), (WHITE - STEP, 2)):
                sheet.shade(stroked([leader], width), light)
                sheet.shade(dot(label.pin, 2 + width / 2), light)
    for label in labels:
        label.write_on(sheet)


def _shallows(game_map: GameMap, viewport: Viewport, plates: bool) -> Image.Image:
    """The sea, with a tinted band around each region and a line of its colour around that."""
    sea = Image.new("L", viewport.size, palette.entry(SEA))
    draw = ImageDraw.Draw(sea)
    for region in dict.fromkeys(owner for owner, _ in game_map.layout.shallows):
        number = game_map.tint_of(region)
        rings = [ring for owner, ring in game_map.layout.shallows if owner == region]
        if seen := [each for ring in rings for each in viewport.lines(ring)]:
            for ring in seen:
                draw.polygon(ring, fill=palette.shallows_entry(number))
            lines = [ring + ring[:1] for ring in seen]
            if plates and (plate := game_map.layout.plates.get(region)):
                _, shore = min((math.dist(plate, at), at) for ring in rings for at in ring)
                among = game_map.layout.origin is not Origin.BUILT and any(
                    _encloses(ring, plate) for ring in rings
                )
                lines += [] if among else [(plate, shore)]
            edge = stroked(lines, REEF_WIDTH, viewport.box)
            line = Sheet(edge.mask.size, palette.region_family(number), REEF_GROUND, edge.corner)
            line.shade(edge, FLAT + STEP)
            line.cut_out().stamp(sea)
    return sea


def _encloses(ring: Line, point: Point) -> bool:
    x, y = point
    edges = zip(ring, ring[1:] + ring[:1], strict=True)
    crossed = (
        (y0 > y) != (y1 > y) and x < x0 + (y - y0) * (x1 - x0) / (y1 - y0)
        for (x0, y0), (x1, y1) in edges
    )
    return sum(crossed) % 2 == 1
