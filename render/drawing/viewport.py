"""The part of a map that a picture shows."""

from dataclasses import dataclass
from typing import Self

from maps.curves import shifted
from maps.layout import Box, Layout, Line, Point, bounds, ring_area

_OVERHANG = 10
"""A line just outside the picture can still reach into it with its width."""


@dataclass(frozen=True, slots=True)
class Viewport:
    size: tuple[int, int]
    corner: Point = (0, 0)
    zoom: float = 1
    period: float = 0
    """The map's width if it wraps around, else 0."""

    @classmethod
    def whole(cls, layout: Layout, zoom: float = 1) -> Self:
        width, height = layout.size
        size = round(width * zoom), round(height * zoom)
        return cls(size, zoom=zoom, period=width if layout.wraps else 0)

    @property
    def box(self) -> Box:
        return 0, 0, *self.size

    def holds(self, point: Point, margin: float = 0) -> bool:
        return all(margin <= at <= side - margin for at, side in zip(point, self.size, strict=True))

    def point(self, point: Point) -> Point:
        """Converts a map point to picture pixels. On a wrapping map, picks the nearest copy."""
        x, y = self._magnified((point,))[0]
        if turn := self.period * self.zoom:
            x -= turn * round((x - self.size[0] / 2) / turn)
        return x, y

    def lands(self, layout: Layout) -> dict[str, list[Line]]:
        """The outlines of each territory in sight, smallest territory first."""
        by_size = sorted(layout.shapes.items(), key=lambda item: ring_area(item[1].rings[0]))
        return {
            territory: rings
            for territory, shape in by_size
            if (rings := [seen for ring in shape.rings for seen in self.lines(ring)])
        }

    def lines(self, line: Line) -> list[Line]:
        """Converts a map line to picture pixels. On a wrapping map, it may appear twice."""
        return self.repeats(self._magnified(line))

    def repeats(self, line: Line) -> list[Line]:
        """The visible copies of a line given in picture pixels, allowing for wrap-around."""
        left, top, right, bottom = bounds(line)
        if bottom < -_OVERHANG or top > self.size[1] + _OVERHANG:
            return []
        turn = self.period * self.zoom
        return [
            shifted(line, shift)
            for shift in ((0, -turn, turn) if turn else (0,))
            if right + shift >= -_OVERHANG and left + shift <= self.size[0] + _OVERHANG
        ]

    def _magnified(self, line: Line) -> Line:
        left, top = self.corner
        return tuple(((x - left) * self.zoom, (y - top) * self.zoom) for x, y in line)
