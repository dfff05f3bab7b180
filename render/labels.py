"""Where a picture names its territories and shows their armies."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache

from maps import GameMap
from maps.layout import Box, Point, box_around, code_scale
from render.lettering import LINE_HEIGHT, drawable, width_of
from render.palette import Family
from render.sheet import Sheet, Sprite

CODE_SIZE = 27
BARE_CODE_SIZE = 34
TEXT_HALO = 2
NAMES_KEPT = 256


@dataclass(frozen=True, slots=True)
class Label:
    lines: tuple[str, ...]
    size: int
    text: Point
    """The middle of the lines."""
    badge: Point
    pin: Point | None = None
    """For a call-out, the point that a line ties the badge to."""
    scale: float = 1
    """Of the badge."""

    def box(self, margin: float = 0) -> Box:
        """Around the lines."""
        width = max(width_of(line, self.size) for line in self.lines)
        height = len(self.lines) * self.size * LINE_HEIGHT
        return box_around(self.text, (width + 2 * margin, height + 2 * margin))

    def write_on(self, sheet: Sheet) -> None:
        x, y = self.text
        for index, line in enumerate(self.lines):
            down = (index - (len(self.lines) - 1) / 2) * self.size * LINE_HEIGHT
            sheet.write(line, self.size, (x, y + down), TEXT_HALO)


@lru_cache(maxsize=NAMES_KEPT)
def name_sprite(label: Label, ground: Family) -> Sprite:
    """The name once more, to lie on top of an arrow."""
    left, top, right, bottom = map(round, label.box(margin=label.size / 3))
    sheet = Sheet((right - left, bottom - top), ground, corner=(left, top))
    label.write_on(sheet)
    return sheet.cut_out()


def board_labels(game_map: GameMap) -> Mapping[str, Label]:
    return {
        territory: Label(
            (drawable(game_map.board.territories[territory].code) if shape.coded else "",),
            round(CODE_SIZE * code_scale(shape.scale)),
            shape.code,
            shape.badge,
            shape.heart if shape.callout else None,
            shape.scale,
        )
        for territory, shape in game_map.layout.shapes.items()
    }


def bare_labels(game_map: GameMap) -> Mapping[str, Label]:
    """With no armies to show, each code takes the place of its badge."""
    return {
        territory: replace(
            label,
            lines=(drawable(game_map.board.territories[territory].code),),
            size=round(BARE_CODE_SIZE * label.scale),
            text=label.badge,
        )
        for territory, label in board_labels(game_map).items()
    }
