"""Encodes a picture of palette indexes as a PNG, several times faster than Pillow does."""

import struct

from isal import isal_zlib
from PIL import Image

from engine.options import Teams
from render.drawing.palette import colour_table

DEFLATE_LEVEL = 1
_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_EIGHT_BIT_PALETTE = bytes((8, 3, 0, 0, 0))


class Canvas:
    """A picture stored in PNG row layout, so that encoding needs no copy. It starts as ink."""

    def __init__(self, size: tuple[int, int]) -> None:
        # Each row starts with a byte for its filter, and 0 is none.
        stride = size[0] + 1
        memory = memoryview(bytearray(stride * size[1] + 1))
        self._rows = memory[:-1]
        self.picture = Image.frombuffer("L", size, memory[1:], "raw", "L", stride, 1)  # type: ignore[arg-type]
        # Otherwise Pillow would draw on a copy.
        self.picture.readonly = 0

    def encode(self, teams: Teams | None = None) -> bytes:
        return b"".join(
            (
                _SIGNATURE,
                _chunk(b"IHDR", struct.pack(">II", *self.picture.size) + _EIGHT_BIT_PALETTE),
                _chunk(b"PLTE", colour_table(teams)),
                _chunk(b"IDAT", isal_zlib.compress(self._rows, DEFLATE_LEVEL)),
                _chunk(b"IEND", b""),
            )
        )


def encode(picture: Image.Image, teams: Teams | None = None) -> bytes:
    canvas = Canvas(picture.size)
    canvas.picture.paste(picture)
    return canvas.encode(teams)


def _chunk(kind: bytes, data: bytes) -> bytes:
    check = isal_zlib.crc32(data, isal_zlib.crc32(kind))
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", check)
