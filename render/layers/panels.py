"""The header above the map and the standings below it."""

from functools import lru_cache

from PIL import Image

from engine.board import Seat
from maps.curves import shifted
from render.drawing.lettering import drawable, fitted, lettered, width_of
from render.drawing.palette import DARK, SEA, STEP, WHITE, bright_of, entry
from render.drawing.sheet import Sheet, Sprite
from render.drawing.stencils import Stencil, filled
from render.drawing.writing import text, write
from render.layers.badges import CROWN, emblem
from render.layers.standings import draw_standings
from render.scene import Scene

HEADER_HEIGHT = 66
MARGIN = 10
HEADER_TEXT_SIZE = 40
MARKER_TEXT_LEFT = 76
PENNANT_POINT, PENNANT_RIM = 22, 4
PENNANT_STEP = 16
"""A pennant's length is a multiple of this, so that few need to be cached."""

# Unused here, and kept for code written against release 0.1. See `standings_height`.
FOOTER_HEIGHT, SHARE_BAR, NAMES_KEPT = 84, (58, 66), 4096
CHIP_TEXT_SIZE, CHIP_WIDEST, CHIP_PADDING = 33, 400, 9


def draw_panels(picture: Image.Image, scene: Scene) -> None:
    view, half, middle = scene.view, picture.width // 2, HEADER_HEIGHT / 2
    leading = view.seat if view.winner is None else view.winner
    names = [drawable(name, f"#{seat}") for seat, name in enumerate(scene.names, start=1)]
    picture.paste(entry(SEA, DARK), (0, 0, picture.width, HEADER_HEIGHT))
    name = text(names[leading], half - MARKER_TEXT_LEFT - 60, HEADER_TEXT_SIZE, 32)
    end = MARKER_TEXT_LEFT + (name.mask.width // PENNANT_STEP + 2) * PENNANT_STEP
    _pennant(leading, view.winner is not None, end).stamp(picture)
    write(picture, name, (MARKER_TEXT_LEFT, middle), entry(bright_of(leading), DARK))
    caption = _caption(scene.caption, half - 2 * MARGIN)
    write(picture, caption, (picture.width - 2 * MARGIN, middle), entry(SEA, WHITE))
    draw_standings(picture, view, names, leading)


def title(name: str, description: str, width: int) -> Sprite:
    """The header of a map with no game on it."""
    sheet = Sheet((width, HEADER_HEIGHT), light=DARK)
    name, size = fitted(drawable(name), width / 3, HEADER_TEXT_SIZE + 4, 30)
    sheet.shade(lettered(name, size, (2 * MARGIN, HEADER_HEIGHT / 2), "l"), WHITE)
    line, size = fitted(drawable(description), width - width_of(name, size) - 8 * MARGIN, 32, 26)
    sheet.shade(lettered(line, size, (width - 2 * MARGIN, HEADER_HEIGHT / 2), "r"), WHITE - STEP)
    return sheet.whole()


@lru_cache(maxsize=128)
def _caption(words: str, room: int) -> Stencil:
    return text(drawable(words), room, HEADER_TEXT_SIZE, 30, "r")


@lru_cache(maxsize=128)
def _pennant(seat: Seat, won: bool, end: int) -> Sprite:
    top, middle, bottom, tip = 10, HEADER_HEIGHT / 2, HEADER_HEIGHT - 10, end + PENNANT_POINT
    sheet = Sheet((tip + 2 * PENNANT_RIM, HEADER_HEIGHT), light=DARK)
    outline = ((14, top), (end, top), (tip, middle), (end, bottom), (14, bottom))
    sheet.paint(filled([outline], PENNANT_RIM), bright_of(seat))
    sheet.shade(filled([shifted(CROWN if won else emblem(seat, 0.58), 43, middle)], 1.3), DARK)
    return sheet.whole()
