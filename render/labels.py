"""Where a picture names its territories and shows their armies."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from maps import GameMap
from maps.layout import Point
from render.lettering import drawable

CODE_SIZE = 27
BARE_CODE_SIZE = 34


@dataclass(frozen=True, slots=True)
class Label:
    lines: tuple[str, ...]
    size: int
    text: Point
    """The middle of the lines."""
    badge: Point
    pin: Point | None = None
    """For a call-out, the point that a line ties the badge to."""


def board_labels(game_map: GameMap) -> Mapping[str, Label]:
    return {
        territory: Label(
            (drawable(game_map.board.territories[territory].code),),
            CODE_SIZE,
            shape.code,
            shape.badge,
            shape.heart if shape.callout else None,
        )
        for territory, shape in game_map.layout.shapes.items()
    }


def bare_labels(game_map: GameMap) -> Mapping[str, Label]:
    """With no armies to show, each code takes the place of its badge."""
    return {
        territory: replace(label, size=BARE_CODE_SIZE, text=label.badge)
        for territory, label in board_labels(game_map).items()
    }
