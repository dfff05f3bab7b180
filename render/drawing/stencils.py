"""Anti-aliased masks of shapes."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from PIL import Image, ImageDraw

from maps.curves import arc
from maps.layout import Box, Line, Point, bounds

OVERSAMPLING = 3
"""Pillow draws hard edges, so shapes are drawn this much too large and then shrunk."""
_SHARP_JOINT = 2.5
"""A line thinner than this needs no round joints."""


@dataclass(frozen=True, slots=True)
class Stencil:
    mask: Image.Image
    corner: tuple[int, int]

    def moved(self, across: float, down: float) -> Self:
        return type(self)(self.mask, (self.corner[0] + round(across), self.corner[1] + round(down)))


def filled(rings: Sequence[Line], grow: float = 0, within: Box | None = None) -> Stencil:
    """A mask of the inside of the rings, expanded by `grow` pixels."""
    return _mask(rings, [ring + ring[:1] for ring in rings] if grow else (), 2 * grow, within)


def stroked(lines: Sequence[Line], width: float, within: Box | None = None) -> Stencil:
    return _mask((), lines, width, within)


def outlined(rings: Sequence[Line], width: float, within: Box | None = None) -> Stencil:
    return stroked([ring + ring[:1] for ring in rings], width, within)


def dot(middle: Point, radius: float) -> Stencil:
    return filled([arc(middle, radius)])


def rounded(box: Box, radius: float) -> Stencil:
    left, top, right, bottom = box[0] + radius, box[1] + radius, box[2] - radius, box[3] - radius
    corners = ((right, bottom), (left, bottom), (left, top), (right, top))
    return filled([sum((arc(at, radius, n / 4, 1 / 4) for n, at in enumerate(corners)), ())])


def joined(parts: Sequence[Stencil]) -> Stencil:
    lefts, tops = zip(*(part.corner for part in parts), strict=True)
    left, top = min(lefts), min(tops)
    right = max(part.corner[0] + part.mask.width for part in parts)
    bottom = max(part.corner[1] + part.mask.height for part in parts)
    mask = Image.new("L", (right - left, bottom - top))
    for part in parts:
        mask.paste(255, (part.corner[0] - left, part.corner[1] - top), part.mask)
    return Stencil(mask, (left, top))


def _mask(
    rings: Sequence[Line], lines: Sequence[Line], width: float, within: Box | None
) -> Stencil:
    points = [point for line in (*rings, *lines) for point in line] or [(0, 0)]
    reach = width / 2 + 1
    left, top, right, bottom = bounds(points)
    left, top, right, bottom = left - reach, top - reach, right + reach, bottom + reach
    if within:
        left, top = max(left, within[0]), max(top, within[1])
        right, bottom = min(right, within[2]), min(bottom, within[3])
    left, top = math.floor(left), math.floor(top)
    size = (max(1, math.ceil(right) - left), max(1, math.ceil(bottom) - top))
    large = Image.new("L", (size[0] * OVERSAMPLING, size[1] * OVERSAMPLING))
    draw = ImageDraw.Draw(large)

    def enlarged(line: Line) -> list[Point]:
        return [((x - left) * OVERSAMPLING, (y - top) * OVERSAMPLING) for x, y in line]

    for ring in rings:
        draw.polygon(enlarged(ring), fill=255)
    thickness = round(width * OVERSAMPLING)
    for line in map(enlarged, lines):
        draw.line(line, fill=255, width=thickness)
        if width >= _SHARP_JOINT:
            radius = (thickness - 1) / 2
            for x, y in line:
                draw.ellipse((x - radius, y - radius, x + radius, y + radius), fill=255)
    return Stencil(large.reduce(OVERSAMPLING), (left, top))
