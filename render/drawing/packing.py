"""Compressed stencils, for caches that hold thousands of them."""

from dataclasses import dataclass
from typing import Self

from isal import isal_zlib
from PIL import Image

from render.drawing.stencils import Stencil


@dataclass(frozen=True, slots=True)
class Packed:
    pixels: bytes
    size: tuple[int, int]
    corner: tuple[int, int]

    @classmethod
    def of(cls, stencil: Stencil) -> Self:
        # Copying frees the 16 kB buffer that isal allocates for its result.
        pixels = bytes(memoryview(isal_zlib.compress(stencil.mask.tobytes())))
        return cls(pixels, stencil.mask.size, stencil.corner)

    def inflated(self) -> bytes:
        return isal_zlib.decompress(self.pixels)

    def unpacked(self) -> Stencil:
        return Stencil(Image.frombuffer("L", self.size, self.inflated()), self.corner)
