"""A region's name and bonus. The plate takes the colour of a seat that holds the region whole."""

from functools import lru_cache

from maps.layout import box_around, plate_size
from render.lettering import drawable, fitted, lettered, width_of
from render.palette import DARK, FLAT, SEA, STEP, WHITE, Family
from render.sheet import Sheet, Sprite
from render.stencils import rounded

NAME_SIZE = 31
BONUS_SIZE = 34
BONUS_WIDTH = 54
CORNER = 11


@lru_cache(maxsize=256)
def plate(name: str, bonus: int, colour: Family, holder: Family | None) -> Sprite:
    room, height = plate_size(name)
    text, size = fitted(drawable(name), room - BONUS_WIDTH - 22, NAME_SIZE, 24)
    width = width_of(text, size) + BONUS_WIDTH + 22
    left, top, right, bottom = box_around((0, 0), (round(width), height))
    rim = rounded((left, top, right, bottom), CORNER)
    sheet = Sheet.under(rim, SEA)
    sheet.shade(rim, DARK)
    sheet.paint(
        rounded((left + 1, top + 1, right - 1, bottom - 1), CORNER - 1), colour, FLAT + STEP
    )
    split = right - BONUS_WIDTH
    sheet.shade(rounded((left + 4, top + 4, split, bottom - 4), CORNER - 4), DARK)
    lettering = lettered(text, size, ((left + 4 + split) / 2, 0))
    if holder is None:
        sheet.shade(lettering, WHITE - STEP)
    else:
        sheet.paint(rounded((left + 6, top + 6, split - 2, bottom - 6), CORNER - 6), holder)
        sheet.shade(lettering, DARK)
    text, size = fitted(f"{bonus:+}", BONUS_WIDTH - 6, BONUS_SIZE, 16)
    sheet.shade(lettered(text, size, (split + BONUS_WIDTH / 2 - 2, 0)), DARK)
    return sheet.cut_out()
