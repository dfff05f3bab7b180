"""Where everything on a map lies, in pixels of the board picture, with y growing downwards."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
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
LEAST_CODE_SCALE = 0.5
LEAST_PLATE_SCALE = 0.62
"""Letters shrink less than badges do, or they could not be read even at full size."""
REGION_TINTS = 8


class Origin(StrEnum):
    BUILT = "built"
    """Built from an atlas, with room for every label."""
    TRACED = "traced"
    """Traced from an uploaded picture, which may be crowded."""
    DIAGRAM = "diagram"
    """Discs, with a lane for every border."""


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
    """Whether the badge stands outside the territory, joined to `heart` by a line."""
    scale: float = 1
    """The scale of its badge: below 1 where the map is crowded."""
    coded: bool = True
    """False where the board has room only for the badge."""


@dataclass(frozen=True, slots=True)
class Lane:
    """A border drawn as a line. A one-way lane starts at its first end, and may be on land."""

    ends: tuple[str, str]
    path: Line
    """From the first end to the second. If it wraps around, it runs out of the picture."""
    faint: bool = False
    """Drawn thin, since it runs far or over other territories."""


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
    walls: tuple[Line, ...] = ()
    """Where territories touch without bordering each other."""
    tints: Mapping[str, int] = field(default_factory=dict)
    """Which colour each region has. Without these, the regions take the colours in turn."""
    scale: float = 1
    """The scale of a typical badge. Lines and plates are scaled to match."""
    origin: Origin = Origin.BUILT

    def to_json(self) -> dict[str, Any]:
        """Optional keys are left out at their defaults, which keeps older maps' digests."""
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
                    **({"scale": shape.scale} if shape.scale != 1 else {}),
                    **({} if shape.coded else {"coded": False}),
                }
                for territory, shape in self.shapes.items()
            },
            "plates": dict(self.plates),
            "lanes": [
                {"ends": lane.ends, "path": lane.path, **({"faint": True} if lane.faint else {})}
                for lane in self.lanes
            ],
            "frontiers": self.frontiers,
            "shallows": self.shallows,
            **({"walls": self.walls} if self.walls else {}),
            **({"tints": dict(self.tints)} if self.tints else {}),
            **({"scale": self.scale} if self.scale != 1 else {}),
            **({} if self.origin is Origin.BUILT else {"origin": self.origin}),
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
                    scale=shape.get("scale", 1),
                    coded=shape.get("coded", True),
                )
                for territory, shape in data["shapes"].items()
            },
            plates={region: _point(middle) for region, middle in data["plates"].items()},
            lanes=tuple(
                Lane(tuple(lane["ends"]), _line(lane["path"]), lane.get("faint", False))
                for lane in data["lanes"]
            ),
            frontiers=tuple(map(_line, data["frontiers"])),
            shallows=tuple((region, _line(ring)) for region, ring in data["shallows"]),
            walls=tuple(map(_line, data.get("walls", ()))),
            tints=dict(data.get("tints", {})),
            scale=data.get("scale", 1),
            origin=Origin(data.get("origin", Origin.BUILT)),
        )


def bounds(points: Iterable[Point]) -> Box:
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def box_around(middle: Point, size: Point) -> Box:
    (x, y), (width, height) = middle, size
    return x - width / 2, y - height / 2, x + width / 2, y + height / 2


def in_box(point: Point, box: Box) -> bool:
    return box[0] < point[0] < box[2] and box[1] < point[1] < box[3]


def code_size(code: str) -> Point:
    return CODE_LETTER_WIDTH * len(code) + 4, CODE_HEIGHT


def code_scale(badge_scale: float) -> float:
    return max(badge_scale, LEAST_CODE_SCALE)


def plate_scale(badge_scale: float) -> float:
    return max(badge_scale, LEAST_PLATE_SCALE)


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
