"""Writes a looping GIF frame by frame, so that the caller always knows its size."""

import math

from PIL import GifImagePlugin, Image, ImageChops

from engine.options import Teams
from render.drawing.palette import colour_table

UNCHANGED = 255
"""The transparent palette index, through which the previous frame shows."""
TRAILER = b";"
_LEAVE_IN_PLACE = 1
_ONLY_ZERO = [255] + [0] * 255
_LONGEST_CODE_BITS = 12
_FRAMING_SHARE = 1.01
"""LZW's clear codes and the length byte of each 255-byte block add under 1%."""
_FRAME_HEADER_BYTES = 64


def opening(size: tuple[int, int], teams: Teams | None = None) -> bytes:
    screen = Image.new("P", size)
    screen.putpalette(colour_table(teams)[: 3 * UNCHANGED].ljust(3 * 256, b"\0"))
    blocks, _ = GifImagePlugin.getheader(screen, info={"loop": 0, "optimize": False})
    return b"".join(blocks)


def frame(picture: Image.Image, before: Image.Image | None, milliseconds: int) -> bytes:
    """Encodes what differs from the previous frame. Both pictures hold palette indexes."""
    corner, patch = (0, 0), picture
    if before:
        difference = ImageChops.difference(picture, before)
        box = difference.getbbox() or (0, 0, 1, 1)
        corner, patch = box[:2], picture.crop(box)
        patch.paste(UNCHANGED, mask=difference.crop(box).point(_ONLY_ZERO, "1"))
    blocks = GifImagePlugin.getdata(
        patch, corner, duration=milliseconds, transparency=UNCHANGED, disposal=_LEAVE_IN_PLACE
    )
    return b"".join(blocks)


def largest_frame(size: tuple[int, int]) -> int:
    """An upper bound on a frame's bytes: at worst, each pixel takes a whole LZW code."""
    codes = size[0] * size[1] * _LONGEST_CODE_BITS / 8
    return math.ceil(codes * _FRAMING_SHARE) + _FRAME_HEADER_BYTES


def shrunk(picture: Image.Image, factor: int, teams: Teams | None = None) -> Image.Image:
    """Downscales by way of RGB, since palette indexes cannot be averaged."""
    coloured, choices = picture.copy(), Image.new("P", (1, 1))
    coloured.putpalette(colour_table(teams))
    choices.putpalette(colour_table(teams)[: 3 * UNCHANGED])
    small = coloured.convert("RGB").reduce(factor)
    entries = small.quantize(palette=choices, dither=Image.Dither.NONE)
    return Image.frombytes("L", entries.size, entries.tobytes())
