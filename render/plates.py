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


@lru_cache(maxsize=512)
def plate(name: str, bonus: int, colour: Family, holder: Seat | None, scale: float = 1) -> Sprite:
    room, height = (side * scale for side in plate_size(name))
    bonus_width, padding, corner = BONUS_WIDTH * scale, PADDING * scale, CORNER * scale
    sizes = round(NAME_SIZE * scale), round(24 * scale)
    text, size = fitted(drawable(name), room - bonus_width - 2 * padding, *sizes)
    width = round(width_of(text, size)) + bonus_width + 2 * padding
    left, top, right, bottom = box_around((0, 0), (width, height))
    split = right - bonus_width
    sheet = Sheet.under(rounded((left - EMBLEM_REACH, top, right, bottom), corner), SEA)
    sheet.shade(rounded((left, top, right, bottom), corner), DARK)
    body = rounded((left + 1, top + 1, right - 1, bottom - 1), corner - 1)
    sheet.paint(body, colour, FLAT + 2 * STEP)
    sheet.shade(rounded((left + 3, top + 3, split, bottom - 3), corner - 3), DARK)
    sheet.shade(lettered(text, size, ((left + 3 + split) / 2, 0)), WHITE - STEP)
    sizes = round(BONUS_SIZE * scale), round(16 * scale)
    text, size = fitted(f"{bonus:+}", bonus_width - 6 * scale, *sizes)
    sheet.shade(lettered(text, size, (split + bonus_width / 2 - 2 * scale, 0)), DARK)
    if holder is not None:
        shape = [shifted(emblem(holder, EMBLEM_SCALE * scale), left - 12 * scale)]
        sheet.shade(filled(shape, 4.5 * scale), DARK)
        sheet.paint(filled(shape, 1.3 * scale), bright_of(holder))
    return sheet.cut_out()
