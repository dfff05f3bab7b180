"""Where a picture names its territories and shows their armies."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache

from maps import GameMap
from maps.curves import between
from maps.layout import Box, Point, box_around, code_scale
from render.drawing.lettering import LINE_HEIGHT, drawable, lettered, width_of
from render.drawing.palette import DARK, STEP, UNCLAIMED, WHITE, Family
from render.drawing.sheet import Sheet, Sprite
from render.drawing.stencils import rounded

CODE_SIZE = 27
BOARD_CODE_SIZE, BOARD_CODE_SPREAD = 31, 1.07
"""Larger than the layout reckons with, and so set that much further from its badge."""
BARE_CODE_SIZE = 34
TAG_PADDING, TAG_CORNER = 0.11, 0.2
"""As shares of the size of its letters."""
LETTER_LIGHT = WHITE - 2 * STEP
NAMES_KEPT = 1024
TEXT_HALO = 2
"""Unused here, and kept for code written against release 0.1."""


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

    def write_on(self, sheet: Sheet, colour: Family = UNCLAIMED) -> None:
        """In the region's colour on a tag of ink, which reads the same on every seat's land."""
        if not any(self.lines):
            return
        left, top, right, bottom = self.box()
        padding, corner = self.size * TAG_PADDING, self.size * TAG_CORNER
        # On whole pixels, a straight edge is sharp and costs few bytes.
        tag = round(left - padding), round(top + 1), round(right + padding), round(bottom - 1)
        sheet.shade(rounded(tag, corner), DARK)
        x, y = self.text
        for index, line in enumerate(self.lines):
            down = (index - (len(self.lines) - 1) / 2) * self.size * LINE_HEIGHT
            sheet.paint(lettered(line, self.size, (x, y + down)), colour, LETTER_LIGHT)


@lru_cache(maxsize=NAMES_KEPT)
def name_sprite(label: Label, ground: Family, colour: Family = UNCLAIMED) -> Sprite:
    """The name once more, to lie on top of an arrow or a lit badge."""
    left, top, right, bottom = map(round, label.box(margin=label.size / 3))
    sheet = Sheet((right - left, bottom - top), ground, corner=(left, top))
    label.write_on(sheet, colour)
    return sheet.cut_out()


def board_labels(game_map: GameMap, zoom: float = 1) -> Mapping[str, Label]:
    def zoomed(point: Point) -> Point:
        return point[0] * zoom, point[1] * zoom

    labels = {
        territory: Label(
            (drawable(game_map.board.territories[territory].code) if shape.coded else "",),
            round(BOARD_CODE_SIZE * code_scale(shape.scale) * zoom),
            zoomed(between(shape.badge, shape.code, BOARD_CODE_SPREAD)),
            zoomed(shape.badge),
            zoomed(shape.heart) if shape.callout else None,
            shape.scale * zoom,
        )
        for territory, shape in game_map.layout.shapes.items()
    }
    width = game_map.layout.size[0] * zoom
    return {territory: _within(label, width) for territory, label in labels.items()}


def _within(label: Label, width: float) -> Label:
    left, _, right, _ = label.box(margin=label.size * TAG_PADDING)
    return replace(
        label, text=(label.text[0] - min(0, left) - max(0, right - width), label.text[1])
    )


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
