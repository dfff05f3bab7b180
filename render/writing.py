"""Writes the panels' names and figures, which differ from game to game, straight on a picture."""

from functools import lru_cache

from PIL import Image

from maps.layout import Point
from render.lettering import fitted, lettered
from render.packing import Packed
from render.stencils import Stencil

TEXTS_KEPT = 16384
"""A name in two sizes for every seat of more than a thousand games, at about 1.5 kB each."""
FIGURES_KEPT = 2048


def text(words: str, room: float, size: int, least_size: int, align: str = "l") -> Stencil:
    """Made smaller and then cut short to fit the room, and set at (0, 0)."""
    return _packed(words, room, size, least_size, align).unpacked()


@lru_cache(maxsize=FIGURES_KEPT)
def figure(words: str, size: int, align: str = "m") -> Stencil:
    """For what is short and the same in many games."""
    return lettered(words, size, (0, 0), align)


def write(picture: Image.Image, letters: Stencil, at: Point, entry: int) -> None:
    """The ground must be of the entry's family, so that the entries between them are its shades."""
    corner = round(at[0]) + letters.corner[0], round(at[1]) + letters.corner[1]
    picture.paste(entry, corner, letters.mask)


@lru_cache(maxsize=TEXTS_KEPT)
def _packed(words: str, room: float, size: int, least_size: int, align: str) -> Packed:
    return Packed.of(lettered(*fitted(words, room, size, least_size), (0, 0), align))
