"""Writes a picture of palette entries as a PNG, several times faster than Pillow does."""

import struct

from isal import isal_zlib
from PIL import Image

from render.palette import PALETTE

DEFLATE_LEVEL = 1
_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_EIGHT_BIT_PALETTE = bytes((8, 3, 0, 0, 0))
_COLOURS = bytes(channel for colour in PALETTE for channel in colour)


def encode(picture: Image.Image) -> bytes:
    # A PNG row starts with its filter, and 0 is none: so one byte of padding serves the next row.
    rows = memoryview(picture.tobytes("raw", "L", picture.width + 1))[:-1]
    deflate = isal_zlib.compressobj(DEFLATE_LEVEL)
    pixels = deflate.compress(b"\0") + deflate.compress(rows) + deflate.flush()
    return b"".join(
        (
            _SIGNATURE,
            _chunk(b"IHDR", struct.pack(">II", *picture.size) + _EIGHT_BIT_PALETTE),
            _chunk(b"PLTE", _COLOURS),
            _chunk(b"IDAT", pixels),
            _chunk(b"IEND", b""),
        )
    )


def _chunk(kind: bytes, data: bytes) -> bytes:
    check = isal_zlib.crc32(data, isal_zlib.crc32(kind))
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", check)
