"""Where everything on a map lies, in pixels of the board picture, with y growing downwards."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Self

Point = tuple[float, float]
Line = tuple[Point, ...]
Box = tuple[float, float, float, float]
"""Left, top, right, bottom."""

BADGE_SIZE = (66, 64)
"""The room kept for an army badge. Two digits at 38 px fit in every seat's shape."""
CODE_HEIGHT = 22
CODE_LETTER_WIDTH = 15
PLATE_HEIGHT = 44


@dataclass(frozen=True, slots=True)
class Shape:
    """A territory on the picture."""

    rings: tuple[Line, ...]
    """One closed outline per island, largest first. Smaller rings are drawn over larger ones."""
    heart: Point
    """A point deep inside it."""
    badge: Point
    code: Point
    callout: bool = False
    """Whether the badge stands outside, tied to the heart by a line."""


@dataclass(frozen=True, slots=True)
class Lane:
    """A border across water."""

    ends: tuple[str, str]
    path: Line
    """From the first end to the second. Across the world's edge it runs on out of the picture."""


@dataclass(frozen=True, slots=True)
class Layout:
    size: tuple[int, int]
    shapes: Mapping[str, Shape]
    plates: Mapping[str, Point]
    """The middle of each region's name plate. A region may go without."""
    lanes: tuple[Lane, ...] = ()
    frontiers: tuple[Line, ...] = ()
    """The land borders between regions."""
    shallows: tuple[tuple[str, Line], ...] = ()
    """Rings of coastal water, each with the region whose colour it takes."""
    wraps: bool = False
    """Whether the right edge joins the left."""

    def to_json(self) -> dict[str, Any]:
        return {
            "size": self.size,
            "wraps": self.wraps,
            "shapes": {
                territory: {
                    "heart": shape.heart,
                    "badge": shape.badge,
                    "code": shape.code,
                    "callout": shape.callout,
                    "rings": shape.rings,
                }
                for territory, shape in self.shapes.items()
            },
            "plates": dict(self.plates),
            "lanes": [{"ends": lane.ends, "path": lane.path} for lane in self.lanes],
            "frontiers": self.frontiers,
            "shallows": self.shallows,
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        width, height = data["size"]
        return cls(
            size=(width, height),
            wraps=data["wraps"],
            shapes={
                territory: Shape(
                    rings=tuple(map(_line, shape["rings"])),
                    heart=_point(shape["heart"]),
                    badge=_point(shape["badge"]),
                    code=_point(shape["code"]),
                    callout=shape["callout"],
                )
                for territory, shape in data["shapes"].items()
            },
            plates={region: _point(middle) for region, middle in data["plates"].items()},
            lanes=tuple(Lane(tuple(lane["ends"]), _line(lane["path"])) for lane in data["lanes"]),
            frontiers=tuple(map(_line, data["frontiers"])),
            shallows=tuple((region, _line(ring)) for region, ring in data["shallows"]),
        )


def bounds(points: Iterable[Point]) -> Box:
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def box_around(middle: Point, size: Point) -> Box:
    (x, y), (width, height) = middle, size
    return x - width / 2, y - height / 2, x + width / 2, y + height / 2


def code_size(code: str) -> Point:
    return CODE_LETTER_WIDTH * len(code) + 4, CODE_HEIGHT


def plate_size(name: str) -> Point:
    """The room kept for a region's name and bonus."""
    return 13.5 * len(name) + 90, PLATE_HEIGHT


def ring_area(ring: Line) -> float:
    following = ring[1:] + ring[:1]
    return abs(sum(x * v - u * y for (x, y), (u, v) in zip(ring, following, strict=True))) / 2


def _point(pair: Iterable[float]) -> Point:
    x, y = pair
    return x, y


def _line(pairs: Iterable[Iterable[float]]) -> Line:
    return tuple(map(_point, pairs))
