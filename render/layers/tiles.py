"""Colours each territory's pixels in a pre-drawn map."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce

from PIL import Image, ImageChops, ImageDraw

from maps.curves import shifted
from maps.layout import Line, bounds
from render.drawing.palette import SHADES, Family
from render.drawing.png import Canvas

LAYER_SIZE = 255
"""Territories per layer: one byte each, with 0 for pixels that keep their colour."""
STRIP_HEIGHT = 128
"""Land is coloured in strips, which leave out more of the sea and fit the processor's cache."""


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


@dataclass(frozen=True, slots=True)
class _Strip:
    shades: Image.Image
    box: tuple[int, int, int, int]
    numbers: Sequence[bytearray]
    """Territory numbers per layer. A bytearray translates faster than bytes or Pillow does."""


class Mosaic:
    """A pre-drawn map that knows which territory each pixel belongs to.

    No coloured result is cached, since the next picture of a map is seldom of the same game.
    """

    def __init__(self, sea: Image.Image, tiles: Mapping[str, Tile]) -> None:
        """Pixels in the sea's family take their territory's colour, except for ink."""
        self.tiles = tiles
        self._drawing = drawing = sea.copy()
        for tile in tiles.values():
            drawing.paste(tile.shades, tile.corner, tile.cover)
        self._layers = [
            list(tiles)[first : first + LAYER_SIZE] for first in range(0, len(tiles), LAYER_SIZE)
        ]
        fixed = drawing.point([255 * (not 0 < each < SHADES) for each in range(256)], "1")
        numbered = []
        for territories in self._layers:
            numbers = Image.new("L", drawing.size)
            for number, territory in enumerate(territories, start=1):
                numbers.paste(number, tiles[territory].corner, tiles[territory].cover)
            numbers.paste(0, mask=fixed)
            numbered.append(numbers)
        self._strips = [
            _Strip(drawing.crop(box), box, [bytearray(n.crop(box).tobytes()) for n in numbered])
            for box in (_strip_boxes(reduce(ImageChops.lighter, numbered)) if numbered else ())
        ]

    def coloured(self, colours: Mapping[str, Family], above: int, below: int) -> Image.Image:
        """A new coloured picture, with `above` and `below` rows of ink added."""
        return self.canvas(colours, above, below).picture

    def canvas(self, colours: Mapping[str, Family], above: int, below: int) -> Canvas:
        width, height = self._drawing.size
        canvas = Canvas((width, above + height + below))
        canvas.picture.paste(self._drawing, (0, above))
        tables = [
            bytes([0, *[colours[each] * SHADES for each in territories]]).ljust(256)
            for territories in self._layers
        ]
        for strip in self._strips:
            land, (left, top, right, bottom) = strip.shades, strip.box
            for table, numbers in zip(tables, strip.numbers, strict=True):
                firsts = Image.frombuffer("L", land.size, numbers.translate(table))
                land = ImageChops.add_modulo(land, firsts)
            canvas.picture.im.paste(land.im, (left, top + above, right, bottom + above))
        return canvas


def _strip_boxes(land: Image.Image) -> Iterator[tuple[int, int, int, int]]:
    for top in range(0, land.height, STRIP_HEIGHT):
        if box := land.crop((0, top, land.width, top + STRIP_HEIGHT)).getbbox():
            yield box[0], box[1] + top, box[2], box[3] + top


def cut_tiles(shades: Image.Image, lands: Mapping[str, Sequence[Line]]) -> dict[str, Tile]:
    """Cuts out each territory's pixels. Where two overlap, the earlier one gets them."""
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
