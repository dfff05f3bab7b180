"""Legends for the charts: a seat's shape, colour and name, and small notes."""

from engine.board import Seat
from maps.curves import shifted
from maps.layout import Point
from render.drawing.lettering import drawable, fitted, lettered
from render.drawing.palette import DARK, FLAT, STEP, WHITE, bright_of
from render.drawing.sheet import Sheet
from render.drawing.stencils import filled
from render.layers.badges import emblem

WIDTH = 1200
"""A phone shows this at a third of the size, so no text is smaller than `SMALL_TEXT`."""
MARGIN = 24
LARGE_TEXT, SMALL_TEXT = 42, 34
LEAST_TEXT = 26
"""For a translation that would not fit otherwise."""
MUTED = FLAT + 3 * STEP
NAME_INDENT = 58


def mark_seat(sheet: Sheet, seat: Seat, at: Point, scale: float = 0.7) -> None:
    shape = [shifted(emblem(seat, scale), *at)]
    sheet.shade(filled(shape, 4), DARK)
    sheet.paint(filled(shape, 1), bright_of(seat))


def name_seat(sheet: Sheet, seat: Seat, name: str, at: Point, room: float) -> None:
    """Draws a seat's shape and name, starting at the left at `at`."""
    mark_seat(sheet, seat, (at[0] + NAME_INDENT * 0.4, at[1]))
    plain = drawable(name, otherwise=f"#{seat + 1}")
    text, size = fitted(plain, room - NAME_INDENT, LARGE_TEXT, SMALL_TEXT)
    sheet.shade(lettered(text, size, (at[0] + NAME_INDENT, at[1]), "l"), WHITE)


def note(sheet: Sheet, text: str, at: Point, align: str = "m", room: float = WIDTH) -> None:
    sheet.shade(
        lettered(*fitted(drawable(str(text)), room, SMALL_TEXT, LEAST_TEXT), at, align), MUTED
    )


def heading(sheet: Sheet, text: str, at: Point, align: str, room: float) -> None:
    sheet.shade(
        lettered(*fitted(drawable(str(text)), room, LARGE_TEXT, LEAST_TEXT), at, align), WHITE
    )
