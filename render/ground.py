"""Everything in a picture that no move changes: sea, outlines, lanes and names.

It is drawn once for each map and viewport. A position then only recolours its tiles.
"""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from PIL import Image, ImageDraw

from maps import GameMap
from maps.curves import dashes, stretch
from maps.layout import Line
from render import palette
from render.labels import Label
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
LANE_WIDTH = 4.5
LANE_DASH, LANE_GAP = 8, 12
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
) -> Ground:
    """With `plates`, a line leads from each region to the place of its name plate."""
    layout = game_map.layout
    lands = viewport.lands(layout)
    # Lines thicken in a close-up, but far less than the land grows.
    weight = viewport.zoom**0.35
    sheet = Sheet(viewport.size)
    shallows = _shallows(game_map, viewport, plates)
    shaded = [ring for territory in lands if territory in dimmed for ring in lands[territory]]
    sheet.shade(filled(shaded, within=viewport.box), DIMMED)
    outlines = [ring for rings in lands.values() for ring in rings]
    sheet.shade(outlined(outlines, BORDER_WIDTH * weight, viewport.box), DARK)
    frontiers = [seen for line in layout.frontiers for seen in viewport.lines(line)]
    sheet.shade(stroked(frontiers, FRONTIER_WIDTH * weight, viewport.box), DARK)
    sheet.shade(stroked(frontiers, FRONTIER_CORE * weight, viewport.box), WHITE)
    for lane in layout.lanes:
        for path in viewport.lines(lane.path):
            _draw_lane(sheet, path, weight, viewport)
    _draw_labels(sheet, labels.values())
    shades = sheet.entries()
    tiles = cut_tiles(shades, lands)
    # With the tiles cut, the shallows go wherever nothing has been drawn.
    open_water = shades.point([255 * (each == palette.entry(SEA)) for each in range(256)], "1")
    shades.paste(shallows, mask=open_water)
    return Ground(viewport, labels, Mosaic(shades, tiles))


def _draw_lane(sheet: Sheet, path: Line, weight: float, viewport: Viewport) -> None:
    pieces = dashes(path, LANE_DASH * weight, LANE_GAP * weight)
    for light, extra in ((DARK, 3), (WHITE, 0)):
        sheet.shade(stroked(pieces, LANE_WIDTH * weight + extra, viewport.box), light)
        for end in (path[0], path[-1]):
            sheet.shade(dot(end, LANE_WIDTH * weight + extra / 2), light)


def _draw_labels(sheet: Sheet, labels: Collection[Label]) -> None:
    for label in labels:
        if label.pin:
            reach = math.dist(label.pin, label.badge) - LEADER_GAP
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
    for number, region in enumerate(game_map.board.regions):
        rings = [ring for owner, ring in game_map.layout.shallows if owner == region]
        if seen := [each for ring in rings for each in viewport.lines(ring)]:
            for ring in seen:
                draw.polygon(ring, fill=palette.shallows_entry(number))
            lines = [ring + ring[:1] for ring in seen]
            if plates and (plate := game_map.layout.plates.get(region)):
                _, shore = min((math.dist(plate, at), at) for ring in rings for at in ring)
                lines.append((plate, shore))
            edge = stroked(lines, REEF_WIDTH, viewport.box)
            line = Sheet(edge.mask.size, palette.region_family(number), REEF_GROUND, edge.corner)
            line.shade(edge, FLAT + STEP)
            line.cut_out().stamp(sea)
    return sea
