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
from render.drawing.lettering import drawable, fitted, lettered, width_of
from render.drawing.palette import DARK, FLAT, SEA, STEP, WHITE, bright_of, entry
from render.drawing.sheet import Sheet, Sprite
from render.drawing.stencils import filled, rounded
from render.drawing.writing import figure, text, write
from render.layers.badges import army_text, emblem

SIDE_BY_SIDE = 2
"""Seats in a row. One would make the picture tall, and three leave no room for the headings."""
SEAT_WIDTH = 600
"""All lengths are for a seat of this width, and scale with it. A phone shows them at a third."""
HEADINGS_HEIGHT, ROW_HEIGHT = 42, 52
HEADING_SIZE, NAME_SIZE, LEAST_NAME_SIZE, FIGURE_SIZE = 27, 34, 26, 38
GAP, CORNER = 3, 10
EMBLEM_MIDDLE, EMBLEM_SCALE = 30, 0.56
TEAM_EMBLEM_SCALE, TEAM_SIZE = 0.7, 28
NAME_LEFT, NAME_ROOM = 58, 168
OUT_NAME_ROOM, OUT_MIDDLE, OUT_ROOM = 270, 460, 230
"""A seat that is out has no figures, so its name and the word share the row."""
COLUMNS = {3: (275, 410, 530), 4: (260, 376, 471, 557)}
"""The x positions of the columns, by the number of columns."""
HEADING_ROOM = {3: (140, 114, 116), 4: (132, 92, 88, 76)}
LEAST_HEADING_SIZE = 21
MUTED = FLAT + 4 * STEP


def standings_height(width: int, seats: int) -> int:
    scale = _scale(width)
    return round(HEADINGS_HEIGHT * scale) + _rows(seats) * round(ROW_HEIGHT * scale) + GAP


def draw_standings(picture: Image.Image, view: View, names: Sequence[str], leading: Seat) -> None:
    """Draws the table at the bottom. The `leading` seat's row and winners' rows are coloured."""
    scale = _scale(picture.width)
    top = picture.height - standings_height(picture.width, len(names))
    picture.paste(entry(SEA, DARK), (0, top, *picture.size))
    titles, lit = headings(view), (leading, *view.winners())
    for column, note in enumerate((set_worth(view), _teams(view))):
        _headings(note, titles, scale).stamp(picture, (column * SEAT_WIDTH * scale, top))
    top += round(HEADINGS_HEIGHT * scale)
    for seat, name in enumerate(names):
        row, column = divmod(seat, SIDE_BY_SIDE)
        corner = column * SEAT_WIDTH * scale, top + row * round(ROW_HEIGHT * scale)
        _draw_seat(picture, view, seat, name, corner, seat in lit)


def headings(view: View) -> tuple[str, ...]:
    if view.in_setup:
        return str(words.TERRITORIES), str(words.ARMIES), str(words.TO_PLACE)
    cards = () if view.options.sets is Sets.NONE else (str(words.CARDS),)
    return str(words.TERRITORIES), str(words.ARMIES), str(words.INCOME), *cards


def figures(view: View, seat: Seat) -> tuple[str, ...]:
    """The values in a seat's row, in the order of `headings`."""
    if view.is_out(seat):
        return (str(words.OUT),)
    held = armies = income = words.UNKNOWN
    if view.knows_all_of(seat):
        held, armies = str(view.held_by([seat])), army_text(view.armies_of(seat))
        income = f"+{army_text(view.income(seat))}"
    if view.in_setup:
        return held, armies, army_text(view.reserve[seat])
    cards = () if view.options.sets is Sets.NONE else (str(view.hand_size(seat)),)
    return held, armies, income, *cards


def set_worth(view: View) -> str:
    if view.in_setup or view.winner is not None or view.options.sets is Sets.NONE:
        return ""
    if view.options.sets is Sets.FIXED:
        return words.FIXED_SETS.format(least=min(THREE_ALIKE.values()), most=ONE_OF_EACH)
    return words.NEXT_SET.format(armies=army_text(view.next_set_value))


def team_letter(view: View, seat: Seat) -> str:
    return words.TEAM_LETTERS[view.team_of(seat)[0]] if view.options.teams else ""


def _teams(view: View) -> str:
    if not (teams := view.options.teams):
        return ""
    return words.TEAMS.format(letters=", ".join(words.TEAM_LETTERS[: teams.number]))


def _scale(width: int) -> float:
    return width / (SIDE_BY_SIDE * SEAT_WIDTH)


def _rows(seats: int) -> int:
    return math.ceil(seats / SIDE_BY_SIDE)


def _draw_seat(
    picture: Image.Image, view: View, seat: Seat, name: str, corner: Point, leading: bool
) -> None:
    scale, out = _scale(picture.width), view.is_out(seat)
    leading = leading and not out
    _blank_row(seat, team_letter(view, seat), leading, out, scale).stamp(picture, corner)
    light = FLAT + 2 * STEP if out else WHITE
    colour = entry(bright_of(seat), DARK) if leading else entry(SEA, light)
    left, middle = corner[0], corner[1] + ROW_HEIGHT * scale / 2
    room = OUT_NAME_ROOM if out else NAME_ROOM
    letters = text(name, room * scale, round(NAME_SIZE * scale), round(LEAST_NAME_SIZE * scale))
    write(picture, letters, (left + NAME_LEFT * scale, middle), colour)
    size = round(FIGURE_SIZE * scale)
    if out:
        word = text(str(words.OUT), OUT_ROOM * scale, size, round(LEAST_NAME_SIZE * scale), "m")
        write(picture, word, (left + OUT_MIDDLE * scale, middle), colour)
        return
    values = figures(view, seat)
    for across, each in zip(COLUMNS[len(values)], values, strict=True):
        write(picture, figure(each, size), (left + across * scale, middle), colour)


@lru_cache(maxsize=256)
def _headings(note: str, titles: tuple[str, ...], scale: float) -> Sprite:
    sheet = Sheet((round(SEAT_WIDTH * scale), round(HEADINGS_HEIGHT * scale)), light=DARK)
    sizes = round(HEADING_SIZE * scale), round(LEAST_HEADING_SIZE * scale)
    middle, columns = HEADINGS_HEIGHT * scale / 2, len(titles)
    fits = [
        fitted(drawable(title), room * scale, *sizes)
        for title, room in zip(titles, HEADING_ROOM[columns], strict=True)
    ]
    size = min(size for _, size in fits)
    for across, (title, _) in zip(COLUMNS[columns], fits, strict=True):
        sheet.shade(figure(title, size).moved(across * scale, middle), MUTED)
    room = (COLUMNS[columns][0] - 6 * GAP) * scale - width_of(fits[0][0], size) / 2
    sheet.shade(
        lettered(*fitted(drawable(note), room, *sizes), (4 * GAP * scale, middle), "l"), WHITE
    )
    return sheet.whole()


@lru_cache(maxsize=256)
def _blank_row(seat: Seat, team: str, leading: bool, out: bool, scale: float) -> Sprite:
    width, height = round(SEAT_WIDTH * scale), round(ROW_HEIGHT * scale)
    sheet = Sheet((width, height), light=DARK)
    body = rounded((GAP, 2, width - GAP, height - 2), CORNER * scale)
    middle = EMBLEM_MIDDLE * scale, height / 2
    outline = shifted(emblem(seat, (TEAM_EMBLEM_SCALE if team else EMBLEM_SCALE) * scale), *middle)
    sheet.paint(body, bright_of(seat) if leading else SEA)
    if leading or out:
        sheet.shade(filled([outline], 1), DARK if leading else FLAT + STEP)
    else:
        sheet.shade(filled([outline], 3), DARK)
        sheet.paint(filled([outline], 1), bright_of(seat))
    sheet.shade(lettered(team, round(TEAM_SIZE * scale), middle), WHITE if leading else DARK)
    return sheet.whole()
