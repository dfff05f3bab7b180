"""Territory labels: where each name or code and each badge stands."""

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
"""Codes are drawn larger than the layout assumes, so they are moved further from the badge."""
BARE_CODE_SIZE = 34
TAG_PADDING, TAG_CORNER = 0.11, 0.2
"""Shares of the font size."""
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
    """For a call-out, the point on the territory where its line ends."""
    scale: float = 1
    """The scale of the badge."""

    def box(self, margin: float = 0) -> Box:
        width = max(width_of(line, self.size) for line in self.lines)
        height = len(self.lines) * self.size * LINE_HEIGHT
        return box_around(self.text, (width + 2 * margin, height + 2 * margin))

    def write_on(self, sheet: Sheet, colour: Family = UNCLAIMED) -> None:
        """Draws the text in the region's colour on a dark tag, readable on any seat's land."""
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
    """The label's text as a sprite, to redraw it over an arrow or a highlighted badge."""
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
    """Labels for a map without a game: each code stands in place of its badge."""
    return {
        territory: replace(
            label,
            lines=(drawable(game_map.board.territories[territory].code),),
            size=round(BARE_CODE_SIZE * label.scale),
            text=label.badge,
        )
        for territory, label in board_labels(game_map).items()
    }
