"""Cached text for the panels' names and numbers, drawn directly on a picture."""

from functools import lru_cache

from PIL import Image

from maps.layout import Point
from render.drawing.lettering import fitted, lettered
from render.drawing.packing import Packed
from render.drawing.stencils import Stencil

TEXTS_KEPT = 16384
"""A name in two sizes for every seat of more than a thousand games, at about 1.5 kB each."""
TEXTS_KEPT_UNPACKED = 1024
FIGURES_KEPT = 2048


@lru_cache(maxsize=TEXTS_KEPT_UNPACKED)
def text(words: str, room: float, size: int, least_size: int, align: str = "l") -> Stencil:
    """Renders text at (0, 0), shrunk and then truncated to fit the width `room`."""
    return _packed(words, room, size, least_size, align).unpacked()


@lru_cache(maxsize=FIGURES_KEPT)
def figure(words: str, size: int) -> Stencil:
    """Renders short text that many games share, such as a number."""
    return lettered(words, size, (0, 0))


def write(picture: Image.Image, letters: Stencil, at: Point, entry: int) -> None:
    """Draws the letters. The background must be in `entry`'s family, as edges blend by index."""
    left, top = round(at[0]) + letters.corner[0], round(at[1]) + letters.corner[1]
    width, height = letters.mask.size
    # As in `Sprite.stamp`, the checks in Image.paste would cost more than the pixels.
    picture.im.paste(entry, (left, top, left + width, top + height), letters.mask.im)


@lru_cache(maxsize=TEXTS_KEPT)
def _packed(words: str, room: float, size: int, least_size: int, align: str) -> Packed:
    return Packed.of(lettered(*fitted(words, room, size, least_size), (0, 0), align))
