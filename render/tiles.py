"""Colours the territories of a finished drawing."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from PIL import Image, ImageChops, ImageDraw

from maps.curves import shifted
from maps.layout import Line, bounds
from render.palette import SHADES, Family

LAYER_SIZE = 255
"""A byte tells this many territories apart. Its 0 stands for all that keeps its colour."""


@dataclass(frozen=True, slots=True)
class Tile:
    """A territory's pixels."""

    shades: Image.Image
    cover: Image.Image
    corner: tuple[int, int]

    @property
    def box(self) -> tuple[int, int, int, int]:
        left, top = self.corner
        return left, top, left + self.cover.width, top + self.cover.height


class Mosaic:
    """A drawing, and the territory that each of its pixels takes its colour from.

    It remembers no colouring, since the next picture of a map is seldom of the same game.
    """

    def __init__(self, sea: Image.Image, tiles: Mapping[str, Tile]) -> None:
        """The shades of the first family, the sea's, take a territory's colour. Ink does not."""
        self.tiles = tiles
        self._drawing = drawing = sea.copy()
        for tile in tiles.values():
            drawing.paste(tile.shades, tile.corner, tile.cover)
        numbered = []
        fixed = drawing.point([255 * (not 0 < each < SHADES) for each in range(256)], "1")
        for first in range(0, len(tiles), LAYER_SIZE):
            territories = list(tiles)[first : first + LAYER_SIZE]
            numbers = Image.new("L", drawing.size)
            for number, territory in enumerate(territories, start=1):
                numbers.paste(number, tiles[territory].corner, tiles[territory].cover)
            numbers.paste(0, mask=fixed)
            numbered.append((territories, numbers))
        self._box = _around(tiles.values())
        self._land = drawing.crop(self._box)
        # A bytearray translates in 60% of the time that bytes take, and 40% of Pillow's.
        self._layers = [
            (territories, bytearray(numbers.crop(self._box).tobytes()))
            for territories, numbers in numbered
        ]

    def coloured(self, colours: Mapping[str, Family], above: int, below: int) -> Image.Image:
        """A new picture, with that many rows of ink added."""
        land = self._land
        for territories, numbers in self._layers:
            table = bytes([0, *(colours[each] * SHADES for each in territories)]).ljust(256)
            firsts = Image.frombuffer("L", land.size, numbers.translate(table))
            land = ImageChops.add_modulo(land, firsts)
        width, height = self._drawing.size
        picture = self._drawing.crop((0, -above, width, height + below))
        picture.paste(land, (self._box[0], self._box[1] + above))
        return picture


def _around(tiles: Collection[Tile]) -> tuple[int, int, int, int]:
    corners = [corner for tile in tiles for corner in (tile.box[:2], tile.box[2:])]
    left, top, right, bottom = map(int, bounds(corners or [(0, 0), (1, 1)]))
    return left, top, right, bottom


def cut_tiles(shades: Image.Image, lands: Mapping[str, Sequence[Line]]) -> dict[str, Tile]:
    """Where lands overlap, the pixel goes to the earlier one."""
    unclaimed = Image.new("1", shades.size, 1)
    tiles = {}
    for territory, rings in lands.items():
        left, top, right, bottom = map(int, bounds(point for ring in rings for point in ring))
        left, top = max(0, left), max(0, top)
        box = (left, top, min(shades.width, right + 1), min(shades.height, bottom + 1))
        if box[2] <= left or box[3] <= top:
            continue
        cover = Image.new("1", (box[2] - left, box[3] - top))
        for ring in rings:
            ImageDraw.Draw(cover).polygon(shifted(ring, -left, -top), fill=1)
        cover = ImageChops.logical_and(cover, unclaimed.crop(box))
        unclaimed.paste(0, box, cover)
        tiles[territory] = Tile(shades.crop(box), cover, (left, top))
    return tiles
