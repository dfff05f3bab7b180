"""Region name plates, with the bonus and the shape of the seat that holds the region."""

from functools import lru_cache

from PIL import Image

from engine.board import Seat
from engine.view import View
from maps import GameMap
from maps.curves import shifted
from maps.layout import box_around, plate_scale, plate_size
from render.drawing.lettering import drawable, fitted, lettered, width_of
from render.drawing.palette import DARK, REGION_LIGHT, SEA, WHITE, Family, bright_of, region_family
from render.drawing.sheet import Sheet, Sprite
from render.drawing.stencils import filled, rounded
from render.layers.badges import emblem

NAME_SIZE = 33
BONUS_SIZE = 36
BONUS_WIDTH = 52
PADDING = 9
CORNER = 11
EMBLEM_SCALE = 0.55
EMBLEM_REACH = 42
"""How far the holder's shape may stand out at the left."""


def draw_plates(picture: Image.Image, game_map: GameMap, zoom: float) -> None:
    """Draws every region's plate, without a holder."""
    for region in filter(game_map.layout.plates.get, game_map.board.regions):
        _stamp(picture, game_map, region, None, zoom, 0)


def mark_holders(
    picture: Image.Image, game_map: GameMap, view: View, zoom: float, top: int
) -> None:
    """Redraws the plates of held regions with their holders. The map starts at row `top`."""
    for region in filter(game_map.layout.plates.get, game_map.board.regions):
        if (holder := view.holder_of(region)) is not None:
            _stamp(picture, game_map, region, holder, zoom, top)


def _stamp(
    picture: Image.Image, game_map: GameMap, region: str, holder: Seat | None, zoom: float, top: int
) -> None:
    named, (x, y) = game_map.board.regions[region], game_map.layout.plates[region]
    colour = region_family(game_map.tint_of(region))
    sprite = plate(
        named.name, named.bonus, colour, holder, plate_scale(game_map.layout.scale) * zoom
    )
    sprite.stamp(picture, (x * zoom, round(y * zoom) + top))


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
    sheet.paint(body, colour, REGION_LIGHT)
    sheet.shade(lettered(text, size, ((left + split) / 2, 0)), DARK)
    inset = 4 * scale
    sheet.shade(rounded((split, top + inset, right - inset, bottom - inset), corner - inset), DARK)
    sizes = round(BONUS_SIZE * scale), round(16 * scale)
    text, size = fitted(f"{bonus:+}", bonus_width - 2 * inset, *sizes)
    sheet.shade(lettered(text, size, (split + (bonus_width - inset) / 2, 0)), WHITE)
    if holder is not None:
        shape = [shifted(emblem(holder, EMBLEM_SCALE * scale), left - 17 * scale)]
        sheet.shade(filled(shape, 4.5 * scale), DARK)
        sheet.paint(filled(shape, 1.3 * scale), bright_of(holder))
    return sheet.cut_out()
