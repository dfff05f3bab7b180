"""Colours the territories of a finished drawing."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from threading import Lock

from PIL import Image, ImageChops, ImageDraw

from maps.curves import shifted
from maps.layout import Line, bounds
from render.palette import SHADES, Family


@dataclass(frozen=True, slots=True)
class Tile:
    """A territory's pixels, as shades of no family yet."""

    shades: Image.Image
    cover: Image.Image
    corner: tuple[int, int]


class Mosaic:
    """Keeps its last colouring, since a move changes the colour of few territories.

    No two tiles share a pixel, so the result does not depend on what was asked for before.
    """

    def __init__(self, sea: Image.Image, tiles: Mapping[str, Tile]) -> None:
        self.tiles = tiles
        self._picture = sea
        self._colours: dict[str, Family] = {}
        self._lock = Lock()

    def coloured(self, colours: Mapping[str, Family], above: int, below: int) -> Image.Image:
        """A new picture, with that many rows of ink added."""
        with self._lock:
            for territory, tile in self.tiles.items():
                if self._colours.get(territory) != (family := colours[territory]):
                    first = Image.new("L", tile.shades.size, family * SHADES)
                    entries = ImageChops.add_modulo(tile.shades, first)
                    self._picture.paste(entries, tile.corner, tile.cover)
                    self._colours[territory] = family
            width, height = self._picture.size
            return self._picture.crop((0, -above, width, height + below))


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
