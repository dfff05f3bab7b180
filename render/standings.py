"""The table under the map: how every seat stands, and what the next set of cards pays."""

import math
from collections.abc import Sequence
from functools import lru_cache

from PIL import Image

from engine.board import Seat
from engine.cards import ONE_OF_EACH, THREE_ALIKE
from engine.options import Sets
from engine.view import View
from maps.curves import shifted
from maps.layout import Point
from render import words
from render.badges import army_text, emblem
from render.palette import DARK, FLAT, SEA, STEP, WHITE, bright_of, entry
from render.sheet import Sheet, Sprite
from render.stencils import filled, rounded
from render.writing import figure, text, write

SIDE_BY_SIDE = 2
"""Seats in a row. One would make the picture tall, and three leave no room for the headings."""
SEAT_WIDTH = 600
"""All lengths are for a seat of this width, and scale with it. A phone shows them at a third."""
HEADINGS_HEIGHT, ROW_HEIGHT = 42, 52
HEADING_SIZE, NAME_SIZE, LEAST_NAME_SIZE, FIGURE_SIZE = 27, 34, 27, 38
GAP, CORNER = 3, 10
EMBLEM_MIDDLE, EMBLEM_SCALE = 30, 0.56
NAME_LEFT, NAME_ROOM = 56, 178
COLUMNS = (258, 375, 470, 556)
"""The middle of each figure and of its heading."""
MUTED = FLAT + 4 * STEP


def standings_height(width: int, seats: int) -> int:
    scale = _scale(width)
    return round(HEADINGS_HEIGHT * scale) + _rows(seats) * round(ROW_HEIGHT * scale) + GAP


def draw_standings(picture: Image.Image, view: View, names: Sequence[str], leading: Seat) -> None:
    """At the foot of the picture. The leading seat's row is filled with its colour."""
    scale = _scale(picture.width)
    top = picture.height - standings_height(picture.width, len(names))
    picture.paste(entry(SEA, DARK), (0, top, *picture.size))
    for column in range(SIDE_BY_SIDE):
        _headings(headings(view), scale).stamp(picture, (column * SEAT_WIDTH * scale, top))
    note = figure(set_worth(view), round(HEADING_SIZE * scale), "l")
    write(picture, note, (4 * GAP * scale, top + HEADINGS_HEIGHT * scale / 2), entry(SEA, WHITE))
    top += round(HEADINGS_HEIGHT * scale)
    for seat, name in enumerate(names):
        row, column = divmod(seat, SIDE_BY_SIDE)
        corner = column * SEAT_WIDTH * scale, top + row * round(ROW_HEIGHT * scale)
        _draw_seat(picture, view, seat, name, corner, seat == leading)


def headings(view: View) -> tuple[str, ...]:
    if view.in_setup:
        return words.TERRITORIES, words.ARMIES, words.TO_PLACE
    cards = (words.CARDS,) * (view.options.sets is not Sets.NONE)
    return words.TERRITORIES, words.ARMIES, words.INCOME, *cards


def figures(view: View, seat: Seat) -> tuple[str, ...]:
    """What stands under the headings."""
    if view.is_out(seat):
        return (words.OUT,)
    held = armies = income = words.UNKNOWN
    if view.knows_all_of(seat):
        held, armies = str(view.held_by([seat])), army_text(view.armies_of(seat))
        income = f"+{army_text(view.income(seat))}"
    if view.in_setup:
        return held, armies, army_text(view.reserve[seat])
    return (held, armies, income, str(view.hand_size(seat)))[: len(headings(view))]


def set_worth(view: View) -> str:
    if view.in_setup or view.winner is not None or view.options.sets is Sets.NONE:
        return ""
    if view.options.sets is Sets.FIXED:
        return words.FIXED_SETS.format(least=min(THREE_ALIKE.values()), most=ONE_OF_EACH)
    return words.NEXT_SET.format(armies=army_text(view.next_set_value))


def _scale(width: int) -> float:
    return width / (SIDE_BY_SIDE * SEAT_WIDTH)


def _rows(seats: int) -> int:
    return math.ceil(seats / SIDE_BY_SIDE)


def _draw_seat(
    picture: Image.Image, view: View, seat: Seat, name: str, corner: Point, leading: bool
) -> None:
    scale, out = _scale(picture.width), view.is_out(seat)
    leading = leading and not out
    _blank_row(seat, leading, out, scale).stamp(picture, corner)
    light = FLAT + 2 * STEP if out else WHITE
    colour = entry(bright_of(seat), DARK) if leading else entry(SEA, light)
    left, middle = corner[0], corner[1] + ROW_HEIGHT * scale / 2
    letters = text(
        name, NAME_ROOM * scale, round(NAME_SIZE * scale), round(LEAST_NAME_SIZE * scale)
    )
    write(picture, letters, (left + NAME_LEFT * scale, middle), colour)
    size = round(FIGURE_SIZE * scale)
    for across, each in zip(COLUMNS, figures(view, seat), strict=False):
        write(picture, figure(each, size), (left + across * scale, middle), colour)


@lru_cache(maxsize=32)
def _headings(titles: tuple[str, ...], scale: float) -> Sprite:
    sheet = Sheet((round(SEAT_WIDTH * scale), round(HEADINGS_HEIGHT * scale)), light=DARK)
    for across, title in zip(COLUMNS, titles, strict=False):
        letters = figure(title, round(HEADING_SIZE * scale))
        sheet.shade(letters.moved(across * scale, HEADINGS_HEIGHT * scale / 2), MUTED)
    return sheet.whole()


@lru_cache(maxsize=64)
def _blank_row(seat: Seat, leading: bool, out: bool, scale: float) -> Sprite:
    width, height = round(SEAT_WIDTH * scale), round(ROW_HEIGHT * scale)
    sheet = Sheet((width, height), light=DARK)
    body = rounded((GAP, 2, width - GAP, height - 2), CORNER * scale)
    outline = shifted(emblem(seat, EMBLEM_SCALE * scale), EMBLEM_MIDDLE * scale, height / 2)
    sheet.paint(body, bright_of(seat) if leading else SEA)
    if leading or out:
        sheet.shade(filled([outline], 1), DARK if leading else FLAT + STEP)
    else:
        sheet.shade(filled([outline], 3), DARK)
        sheet.paint(filled([outline], 1), bright_of(seat))
    return sheet.whole()
