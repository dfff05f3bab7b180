"""The dice chart: each seat's rolls and losses, compared with what is expected."""

from collections.abc import Sequence

from engine.options import Teams
from engine.record import DiceTally
from engine.translation import number
from render import words
from render.drawing import png
from render.drawing.lettering import drawable, fitted, lettered
from render.drawing.palette import DARK, FLAT, STEP, UNCLAIMED, WHITE, bright_of
from render.drawing.sheet import Sheet
from render.drawing.stencils import rounded, stroked
from render.layers.legend import (
    MARGIN,
    NAME_INDENT,
    SMALL_TEXT,
    WIDTH,
    heading,
    mark_seat,
    name_seat,
    note,
)

HEAD_HEIGHT, ROW_HEIGHT, KEY_HEIGHT = 124, 128, 72
BARS_LEFT, BAR_PITCH, BAR_WIDTH, BAR_HEIGHT = 350, 54, 42, 100
BARS_RIGHT = BARS_LEFT + 6 * BAR_PITCH
HEADROOM = 1.5
"""A bar of this many times the expected count fills its row, unless another bar is taller."""
GAUGE_LEFT, GAUGE_RIGHT = 730, WIDTH - 2 * MARGIN
GAUGE_MIDDLE = (GAUGE_LEFT + GAUGE_RIGHT) / 2
USUAL_DEVIATIONS, GAUGE_DEVIATIONS = 2, 3.5
BAND_HEIGHT = 26
SHOWN_WITH_TENTHS = 100


def draw_dice(
    tallies: Sequence[DiceTally], names: Sequence[str], teams: Teams | None = None
) -> bytes:
    """Takes `engine.record.dice_tallies(record)` and a name for each seat."""
    bottom = HEAD_HEIGHT + ROW_HEIGHT * len(tallies)
    sheet = Sheet((WIDTH, bottom + KEY_HEIGHT), light=DARK)
    _head(sheet)
    for top in range(HEAD_HEIGHT, bottom + 1, ROW_HEIGHT):
        sheet.shade(stroked([((MARGIN, top), (WIDTH - MARGIN, top))], 2), FLAT + STEP)
    for row, tally in enumerate(tallies):
        top = HEAD_HEIGHT + row * ROW_HEIGHT
        name_seat(
            sheet, tally.seat, names[tally.seat], (MARGIN, top + 42), BARS_LEFT - 1.5 * MARGIN
        )
        if not tally.dice:
            note(
                sheet,
                words.NO_DICE,
                (BARS_LEFT, top + ROW_HEIGHT / 2),
                "l",
                GAUGE_RIGHT - BARS_LEFT,
            )
            continue
        rolled = words.DICE.form(tally.dice).format(count=number(tally.dice))
        note(
            sheet,
            rolled,
            (MARGIN + NAME_INDENT, top + 92),
            "l",
            BARS_LEFT - 1.5 * MARGIN - NAME_INDENT,
        )
        _faces(sheet, tally, top + (ROW_HEIGHT + BAR_HEIGHT) / 2)
        _losses(sheet, tally, top)
    _key(sheet, bottom + KEY_HEIGHT / 2)
    return png.encode(sheet.entries(), teams)


def _head(sheet: Sheet) -> None:
    room = GAUGE_RIGHT - GAUGE_LEFT
    heading(sheet, words.FACES, ((BARS_LEFT + BARS_RIGHT) / 2, 42), "m", room - MARGIN)
    heading(sheet, words.LOSSES, (GAUGE_MIDDLE, 42), "m", room)
    for index in range(6):
        note(sheet, str(index + 1), (BARS_LEFT + (index + 0.5) * BAR_PITCH, 96))
    note(sheet, words.UNLUCKY, (GAUGE_LEFT, 96), "l", (room - MARGIN) / 2)
    note(sheet, words.LUCKY, (GAUGE_RIGHT, 96), "r", (room - MARGIN) / 2)


def _faces(sheet: Sheet, tally: DiceTally, floor: float) -> None:
    fair = tally.dice / len(tally.faces)
    per_die = BAR_HEIGHT / max(HEADROOM * fair, *tally.faces)
    for index, times in enumerate(tally.faces):
        left = BARS_LEFT + index * BAR_PITCH + (BAR_PITCH - BAR_WIDTH) / 2
        bar = left, floor - times * per_die, left + BAR_WIDTH, floor
        sheet.paint(rounded(bar, 0), bright_of(tally.seat))
    _fair_line(sheet, BARS_LEFT - 8, BARS_RIGHT + 8, floor - fair * per_die)


def _losses(sheet: Sheet, tally: DiceTally, top: float) -> None:
    decimals = int(tally.expected < SHOWN_WITH_TENTHS)
    told = words.LOST.format(lost=number(tally.lost), expected=number(tally.expected, decimals))
    text, size = fitted(
        drawable(told), GAUGE_RIGHT - GAUGE_LEFT + MARGIN, SMALL_TEXT + 2, SMALL_TEXT - 6
    )
    sheet.shade(lettered(text, size, (GAUGE_MIDDLE, top + 36)), WHITE)
    level, unit = top + 90, (GAUGE_RIGHT - GAUGE_MIDDLE) / GAUGE_DEVIATIONS
    sheet.paint(stroked([((GAUGE_LEFT, level), (GAUGE_RIGHT, level))], 5), UNCLAIMED)
    _band(sheet, GAUGE_MIDDLE, USUAL_DEVIATIONS * unit, level)
    sheet.shade(stroked([((GAUGE_MIDDLE, level - 20), (GAUGE_MIDDLE, level + 20))], 4), WHITE)
    luck = min(max(tally.saved / tally.deviation, -GAUGE_DEVIATIONS), GAUGE_DEVIATIONS)
    mark_seat(sheet, tally.seat, (GAUGE_MIDDLE + luck * unit, level))


def _key(sheet: Sheet, level: float) -> None:
    _fair_line(sheet, BARS_LEFT, BARS_LEFT + 56, level)
    note(sheet, words.FAIR_LINE, (BARS_LEFT + 72, level), "l", GAUGE_LEFT - BARS_LEFT - 128)
    _band(sheet, GAUGE_LEFT - 16, 28, level)
    note(sheet, words.USUAL_BAND, (GAUGE_LEFT + 26, level), "l", WIDTH - GAUGE_LEFT - 36)


def _fair_line(sheet: Sheet, left: float, right: float, level: float) -> None:
    for light, width in (DARK, 10), (WHITE, 4):
        sheet.shade(stroked([((left, level), (right, level))], width), light)


def _band(sheet: Sheet, middle: float, reach: float, level: float) -> None:
    box = middle - reach, level - BAND_HEIGHT / 2, middle + reach, level + BAND_HEIGHT / 2
    sheet.paint(rounded(box, 8), UNCLAIMED)
