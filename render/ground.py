"""Everything in a picture that no move changes: sea, outlines, lanes and names.

It is drawn once for each map and viewport. A position then only recolours its tiles.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from PIL import Image, ImageChops, ImageDraw

from maps import GameMap
from maps.curves import dashes, shifted
from maps.layout import Line, bounds, ring_area
from render import palette
from render.labels import Label
from render.lettering import LINE_HEIGHT
from render.palette import DARK, FLAT, SHADES, STEP, WHITE, Family
from render.sheet import Sheet, Sprite
from render.stencils import dot, filled, outlined, stroked
from render.viewport import Viewport

BORDER_WIDTH = 2.4
FRONTIER_WIDTH = 10
FRONTIER_CORE = 4
LANE_WIDTH = 4.5
LANE_DASH, LANE_GAP = 9, 11
TEXT_HALO = 2
DIMMED = FLAT - 2 * STEP


@dataclass(frozen=True, slots=True)
class Tile:
    """A territory's pixels, as shades of no family yet."""

    shades: Image.Image
    cover: Image.Image
    corner: tuple[int, int]
    _coloured: dict[Family, Sprite] = field(default_factory=dict)

    def coloured(self, family: Family) -> Sprite:
        # Two threads may both make it; they make the same.
        if family not in self._coloured:
            entries = self.shades.point([(shade + family * SHADES) % 256 for shade in range(256)])
            self._coloured[family] = Sprite(entries, self.cover, self.corner)
        return self._coloured[family]


@dataclass(frozen=True, slots=True, eq=False)
class Ground:
    viewport: Viewport
    labels: Mapping[str, Label]
    sea: Image.Image
    tiles: Mapping[str, Tile]
    """Largest first, so that a territory inside another is painted after it."""


def lay_ground(
    game_map: GameMap,
    viewport: Viewport,
    labels: Mapping[str, Label],
    dimmed: Collection[str] = (),
) -> Ground:
    layout = game_map.layout
    by_size = sorted(layout.shapes.items(), key=lambda item: -ring_area(item[1].rings[0]))
    lands = {
        territory: rings
        for territory, shape in by_size
        if (rings := [seen for ring in shape.rings for seen in viewport.lines(ring)])
    }
    # Lines thicken in a close-up, but far less than the land grows.
    weight = viewport.zoom**0.35
    sheet = Sheet(viewport.size)
    shaded = [ring for territory in lands if territory in dimmed for ring in lands[territory]]
    sheet.shade(filled(shaded, within=viewport.box), DIMMED)
    outlines = [ring for rings in lands.values() for ring in rings]
    sheet.shade(outlined(outlines, BORDER_WIDTH * weight, viewport.box), DARK)
    frontiers = [seen for line in layout.frontiers for seen in viewport.lines(line)]
    sheet.shade(stroked(frontiers, FRONTIER_WIDTH * weight, viewport.box), DARK)
    sheet.shade(stroked(frontiers, FRONTIER_CORE * weight, viewport.box), WHITE - STEP)
    for lane in layout.lanes:
        for path in viewport.lines(lane.path):
            _draw_lane(sheet, path, weight, viewport)
    _draw_labels(sheet, labels.values())
    shades = sheet.entries()
    tiles = {territory: _tile(shades, rings) for territory, rings in lands.items()}
    return Ground(viewport, labels, _with_shallows(shades, game_map, viewport), tiles)


def _draw_lane(sheet: Sheet, path: Line, weight: float, viewport: Viewport) -> None:
    pieces = dashes(path, LANE_DASH * weight, LANE_GAP * weight)
    for light, extra in ((DARK, 3), (WHITE, 0)):
        sheet.shade(stroked(pieces, LANE_WIDTH * weight + extra, viewport.box), light)
        for end in (path[0], path[-1]):
            sheet.shade(dot(end, LANE_WIDTH * weight + extra / 2), light)


def _draw_labels(sheet: Sheet, labels: Collection[Label]) -> None:
    for label in labels:
        if label.pin:
            for light, width in ((DARK, 4.5), (WHITE - STEP, 2)):
                sheet.shade(stroked([(label.pin, label.badge)], width), light)
                sheet.shade(dot(label.pin, 2 + width / 2), light)
    for label in labels:
        x, y = label.text
        for index, line in enumerate(label.lines):
            down = (index - (len(label.lines) - 1) / 2) * label.size * LINE_HEIGHT
            sheet.write(line, label.size, (x, y + down), TEXT_HALO)


def _tile(shades: Image.Image, rings: list[Line]) -> Tile:
    left, top, right, bottom = map(int, bounds(point for ring in rings for point in ring))
    left, top = min(max(0, left), shades.width - 1), min(max(0, top), shades.height - 1)
    right = max(left + 1, min(shades.width, right + 1))
    bottom = max(top + 1, min(shades.height, bottom + 1))
    cover = Image.new("1", (right - left, bottom - top))
    draw = ImageDraw.Draw(cover)
    for ring in rings:
        draw.polygon(shifted(ring, -left, -top), fill=1)
    return Tile(shades.crop((left, top, right, bottom)), cover, (left, top))


def _with_shallows(sea: Image.Image, game_map: GameMap, viewport: Viewport) -> Image.Image:
    numbers = {region: number for number, region in enumerate(game_map.board.regions)}
    tints = Image.new("L", viewport.size)
    draw = ImageDraw.Draw(tints)
    for region, ring in sorted(game_map.layout.shallows, key=lambda each: -ring_area(each[1])):
        for seen in viewport.lines(ring):
            draw.polygon(seen, fill=palette.shallows_entry(numbers[region]))
    open_water = sea.point([255 * (each == palette.entry(palette.SEA)) for each in range(256)])
    # Every tint is a later entry than any shade of the sea.
    return ImageChops.lighter(sea, ImageChops.darker(tints, open_water))
