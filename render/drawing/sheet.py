"""Anti-aliased drawing in palette colours.

A pixel has a family (a colour ramp) and a light (its brightness, from dark ink to white).
"""

from copy import copy
from dataclasses import dataclass, field
from typing import Any

from PIL import Image, ImageChops

from maps.layout import Point
from render.drawing.lettering import lettered
from render.drawing.palette import DARK, FLAT, SEA, SHADES, WHITE, Family
from render.drawing.stencils import Stencil

FAINTEST = 16
"""A pixel with less coverage than this, out of 255, keeps its family."""


@dataclass(frozen=True, slots=True)
class Sprite:
    """A finished image to paste onto pictures. Threads share it, so it must not be changed."""

    entries: Image.Image
    cover: Image.Image | None
    corner: tuple[int, int]
    size: tuple[int, int] = field(init=False)
    _pixels: tuple[Any, Any] = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "size", self.entries.size)
        object.__setattr__(self, "_pixels", (self.entries.im, self.cover and self.cover.im))

    def stamp(self, picture: Image.Image, at: Point = (0, 0)) -> None:
        left, top = round(at[0]) + self.corner[0], round(at[1]) + self.corner[1]
        (width, height), (entries, cover) = self.size, self._pixels
        box = left, top, left + width, top + height
        # Bypasses Image.paste, whose checks cost more than the copy. A board has 100 sprites.
        if cover is None:
            picture.im.paste(entries, box)
        else:
            picture.im.paste(entries, box, cover)


class Sheet:
    """A drawing surface with two layers: each pixel's family, and its anti-aliased light.

    All families share ink and white, so the hard edge between two families is invisible there.
    """

    def __init__(
        self,
        size: tuple[int, int],
        ground: Family = SEA,
        light: int = FLAT,
        corner: tuple[int, int] = (0, 0),
    ) -> None:
        self._corner = corner
        self._first_entry = Image.new("L", size, ground * SHADES)
        self._light = Image.new("L", size, light)
        self._cover = Image.new("L", size)

    @classmethod
    def under(cls, stencil: Stencil, ground: Family) -> "Sheet":
        """A sheet with the size and position of the stencil."""
        return cls(stencil.mask.size, ground, corner=stencil.corner)

    def copy(self) -> "Sheet":
        other = copy(self)
        other._first_entry = self._first_entry.copy()
        other._light, other._cover = self._light.copy(), self._cover.copy()
        return other

    def shade(self, stencil: Stencil, light: float) -> None:
        """Sets the light under the stencil, keeping each pixel's family."""
        self._light.paste(round(light), self._place(stencil), stencil.mask)
        self._cover.paste(255, self._place(stencil), stencil.mask)

    def paint(self, stencil: Stencil, family: Family, light: float = FLAT) -> None:
        """Fills the stencil with a colour. The edge is smooth only over ink or white."""
        self.shade(stencil, light)
        self._first_entry.paste(family * SHADES, self._place(stencil), _touched(stencil.mask))

    def write(self, text: str, size: int, at: Point, halo: int) -> None:
        """Draws white text with a dark outline."""
        self.shade(lettered(text, size, at, halo=halo), DARK)
        self.shade(lettered(text, size, at), WHITE)

    def entries(self) -> Image.Image:
        shades = Image.new("L", self._light.size)
        shades.paste(SHADES - 1, mask=self._light)
        return ImageChops.add_modulo(self._first_entry, shades)

    def cut_out(self) -> Sprite:
        """A sprite that is transparent where nothing was drawn."""
        return Sprite(self.entries(), _touched(self._cover), self._corner)

    def whole(self) -> Sprite:
        return Sprite(self.entries(), None, self._corner)

    def _place(self, stencil: Stencil) -> tuple[int, int]:
        return stencil.corner[0] - self._corner[0], stencil.corner[1] - self._corner[1]


def _touched(mask: Image.Image) -> Image.Image:
    # Several times quicker on a small sprite than a look-up table, which Pillow rebuilds each time.
    raised = ImageChops.add(mask, mask, scale=2, offset=128 - FAINTEST)
    return raised.convert("1", dither=Image.Dither.NONE)
