"""The background of a picture, which no move changes: sea, outlines, lanes and names.

It is drawn once for each map and viewport. A position then only recolours its tiles.
"""

import math
from collections.abc import Collection, Mapping, MutableMapping
from dataclasses import dataclass, field, replace

from cachetools import LRUCache

from maps import GameMap
from maps.curves import stretch
from maps.layout import Line, Point
from render.drawing import palette
from render.drawing.palette import DARK, FLAT, SEA, SHADES, STEP, WHITE
from render.drawing.sheet import Sheet
from render.drawing.stencils import dot, filled, outlined, stroked
from render.drawing.viewport import Viewport
from render.layers.labels import Label
from render.layers.lanes import draw_lanes
from render.layers.plates import draw_plates
from render.layers.regions import colour_of, draw_frontiers, shallows
from render.layers.tiles import Mosaic, cut_tiles

BORDER_WIDTH = 3
WALL_WIDTH = 13
LEADER_GAP = 21
"""A call-out's line stops this far from its badge's middle, in case there is no badge."""
DIMMED = FLAT - 2 * STEP
ROUTES_KEPT = 1024
"""Per ground. Enough for every border of the largest built-in map, both ways."""
_LAND_SHADES = (0, 0, 3, 3, 5, 5, 6, 7, 8, 9, 10)
_REGION_SHADES = (0, 0, 3, 3, 3, 5, 7, 7, 8, 8, 10)
_COARSER = [
    *_LAND_SHADES,
    *(
        family * SHADES + shade if shade else 0
        for family in range(1, palette.SHALLOWS)
        for shade in (_REGION_SHADES if family >= palette.region_family(0) else range(SHADES))
    ),
    *range(palette.SHALLOWS * SHADES, 256),
]
"""Maps the palette to fewer edge shades and a single ink, which compresses better and faster."""

# Unused here, and kept for code written against release 0.1. See `render.layers.regions`.
REEF_WIDTH, REEF_GROUND, FRONTIER_WIDTH, FRONTIER_CORE = 2.4, 30, 10, 3.7


@dataclass(frozen=True, slots=True, eq=False)
class Ground:
    viewport: Viewport
    labels: Mapping[str, Label]
    mosaic: Mosaic
    arrow_paths: MutableMapping[tuple[str, str], list[Line]] = field(
        default_factory=lambda: LRUCache(ROUTES_KEPT)
    )
    """Cached arrow paths between neighbours. Only `arrow_paths` uses it, under a lock."""
    places: dict[tuple[str, int], Point] = field(default_factory=dict)
    """Cached badge positions, by territory and badge width."""


def lay_ground(
    game_map: GameMap,
    viewport: Viewport,
    labels: Mapping[str, Label],
    dimmed: Collection[str] = (),
    plates: bool = False,
    focus: Collection[str] = (),
) -> Ground:
    """Draws the background. With `plates`, it includes the regions' name plates.

    `focus` is the subject of a close-up, whose lanes are emphasised.
    """
    layout = game_map.layout
    lands = viewport.lands(layout)
    # Lines thicken in a close-up, but far less than the land grows.
    weight = min(viewport.zoom, viewport.zoom**0.35) * layout.scale**0.65
    sheet = Sheet(viewport.size)
    tiles = cut_tiles(sheet.entries(), lands)
    shaded = [ring for territory in lands if territory in dimmed for ring in lands[territory]]
    sheet.shade(filled(shaded, within=viewport.box), DIMMED)
    outlines = [ring for rings in lands.values() for ring in rings]
    sheet.shade(outlined(outlines, BORDER_WIDTH * weight, viewport.box), DARK)
    draw_frontiers(sheet, game_map, viewport, tiles, weight)
    walls = [seen for line in layout.walls for seen in viewport.lines(line)]
    sheet.shade(stroked(walls, WALL_WIDTH * weight, viewport.box), DARK)
    draw_lanes(sheet, game_map, viewport, labels, weight, focus)
    _draw_leaders(sheet, labels.values())
    for territory, label in labels.items():
        label.write_on(sheet, colour_of(game_map, territory))
    drawing = sheet.entries().point(_COARSER)
    # Shallows go only on open sea and on the anti-aliased edge of a coast.
    open_water = drawing.point([255 * (0 < each <= palette.entry(SEA)) for each in range(256)], "1")
    for tile in tiles.values():
        open_water.paste(0, tile.corner, tile.cover)
    drawing.paste(shallows(game_map, viewport, weight, plates).point(_COARSER), mask=open_water)
    if plates:
        draw_plates(drawing, game_map, viewport.zoom)
    tiles = {each: replace(tile, shades=drawing.crop(tile.box)) for each, tile in tiles.items()}
    return Ground(viewport, labels, Mosaic(drawing, tiles))


def _draw_leaders(sheet: Sheet, labels: Collection[Label]) -> None:
    for label in labels:
        if label.pin:
            reach = math.dist(label.pin, label.badge) - LEADER_GAP * label.scale
            leader = stretch((label.pin, label.badge), 0, reach)
            for light, width in ((DARK, 4.5), (WHITE - STEP, 2)):
                sheet.shade(stroked([leader], width), light)
                sheet.shade(dot(label.pin, 2 + width / 2), light)
