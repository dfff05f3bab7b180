"""A region's name and bonus. A seat that holds the region whole has its shape on the plate."""

from functools import lru_cache

from engine.board import Seat
from maps.curves import shifted
from maps.layout import box_around, plate_size
from render.badges import emblem
from render.lettering import drawable, fitted, lettered, width_of
from render.palette import DARK, FLAT, SEA, STEP, WHITE, Family, bright_of
from render.sheet import Sheet, Sprite
from render.stencils import filled, rounded

NAME_SIZE = 31
BONUS_SIZE = 36
BONUS_WIDTH = 52
PADDING = 11
CORNER = 11
EMBLEM_SCALE = 0.55
EMBLEM_REACH = 36
"""How far the holder's shape may stand out at the left."""


@lru_cache(maxsize=256)
def plate(name: str, bonus: int, colour: Family, holder: Seat | None) -> Sprite:
    room, height = plate_size(name)
    text, size = fitted(drawable(name), room - BONUS_WIDTH - 2 * PADDING, NAME_SIZE, 24)
    width = round(width_of(text, size)) + BONUS_WIDTH + 2 * PADDING
    left, top, right, bottom = box_around((0, 0), (width, height))
    split = right - BONUS_WIDTH
    sheet = Sheet.under(rounded((left - EMBLEM_REACH, top, right, bottom), CORNER), SEA)
    sheet.shade(rounded((left, top, right, bottom), CORNER), DARK)
    body = rounded((left + 1, top + 1, right - 1, bottom - 1), CORNER - 1)
    sheet.paint(body, colour, FLAT + 2 * STEP)
    sheet.shade(rounded((left + 3, top + 3, split, bottom - 3), CORNER - 3), DARK)
    sheet.shade(lettered(text, size, ((left + 3 + split) / 2, 0)), WHITE - STEP)
    text, size = fitted(f"{bonus:+}", BONUS_WIDTH - 6, BONUS_SIZE, 16)
    sheet.shade(lettered(text, size, (split + BONUS_WIDTH / 2 - 2, 0)), DARK)
    if holder is not None:
        shape = [shifted(emblem(holder, EMBLEM_SCALE), left - 12)]
        sheet.shade(filled(shape, 4.5), DARK)
        sheet.paint(filled(shape, 1.3), bright_of(holder))
    return sheet.cut_out()
