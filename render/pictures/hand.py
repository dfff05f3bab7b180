"""A hand of cards."""

import math
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache

from PIL import Image

from engine.cards import Card, Symbol
from maps import GameMap
from maps.layout import Box, Line, Point, bounds
from maps.translated import translated
from render.drawing import palette, png
from render.drawing.lettering import drawable, fitted, in_two_lines, lettered, width_of
from render.drawing.packing import Packed
from render.drawing.palette import DARK, FLAT, SEA, STEP, WHITE, Family
from render.drawing.sheet import Sheet, Sprite
from render.drawing.stencils import Stencil, dot, filled, outlined, rounded, stroked
from render.layers.symbols import ART

CARD_WIDTH, CARD_HEIGHT = 240, 372
GAP = 28
LIFT = 22
"""The cards of the set stand this much higher than the rest."""
LEAST_COLUMNS, MOST_COLUMNS = 3, 5
PANEL_BOTTOM = 186
FACES_KEPT = 1024
"""At about 9 kB each. A card has four: held or not, and in the set or not."""

PAPER, PAPER_LIGHT = palette.land_of(3), WHITE - STEP
GOLD = palette.bright_of(3)
HELD = palette.land_of(2)
SYMBOL_COLOURS: Mapping[Symbol, Family] = {
    Symbol.FOOT: palette.land_of(1),
    Symbol.HORSE: palette.land_of(0),
    Symbol.CANNON: palette.UNCLAIMED,
    Symbol.WILD: palette.region_family(6),
}


def draw_hand(
    game_map: GameMap,
    cards: Sequence[Card],
    held: Collection[str],
    highlight: Collection[Card] = (),
    symbol_names: Mapping[Symbol, str] | None = None,
) -> bytes:
    """Highlighted cards are raised and rimmed in gold. A held territory is green, with a flag."""
    rows = max(1, math.ceil(len(cards) / MOST_COLUMNS))
    columns = max(LEAST_COLUMNS, math.ceil(len(cards) / rows))
    across, down = CARD_WIDTH + GAP, CARD_HEIGHT + GAP + LIFT
    picture = Image.new("L", (columns * across + GAP, rows * down + GAP), palette.entry(SEA))
    # Counted, because the two wilds are equal and a set may take only one.
    unmarked = Counter(highlight)
    for index in range(max(LEAST_COLUMNS, len(cards))):
        left, top = GAP + index % columns * across, GAP + LIFT + index // columns * down
        if index >= len(cards):
            _empty_place().stamp(picture, (left, top))
            continue
        card = cards[index]
        in_set = unmarked[card] > 0
        unmarked[card] -= 1
        name = (symbol_names or {}).get(card.symbol, "")
        face = _card(game_map, card, name, card.territory in held, in_set)
        face.stamp(picture, (left, top - LIFT if in_set else top))
    return png.encode(picture)


def _inset(by: float, bottom: float = CARD_HEIGHT) -> Box:
    return by, by, CARD_WIDTH - by, bottom - by


@lru_cache(maxsize=1)
def _empty_place() -> Sprite:
    edge = rounded(_inset(0), 20)
    sheet = Sheet.under(edge, SEA)
    sheet.shade(edge, FLAT + STEP)
    sheet.shade(rounded(_inset(3), 17), FLAT - 2 * STEP)
    return sheet.cut_out()


def _card(game_map: GameMap, card: Card, symbol_name: str, held: bool, in_set: bool) -> Sprite:
    if card.territory is None:
        return _blank(card.symbol, symbol_name, True, in_set)[1]
    named = translated(game_map).board.territories[card.territory]
    name = drawable(named.name, otherwise=drawable(named.code))
    rings = game_map.layout.shapes[card.territory].rings
    face = _face(card.symbol, symbol_name, name, rings, held, in_set).unpacked()
    return Sprite(face.mask, _blank(card.symbol, symbol_name, False, in_set)[1].cover, face.corner)


@lru_cache(maxsize=FACES_KEPT)
def _face(
    symbol: Symbol, symbol_name: str, name: str, rings: Sequence[Line], held: bool, in_set: bool
) -> Packed:
    sheet = _blank(symbol, symbol_name, False, in_set)[0].copy()
    _draw_territory(sheet, name, rings, held)
    face = sheet.whole()
    return Packed.of(Stencil(face.entries, face.corner))


@lru_cache(maxsize=16)
def _blank(symbol: Symbol, symbol_name: str, wild: bool, in_set: bool) -> tuple[Sheet, Sprite]:
    """A card without its territory, as a sheet to draw on and as a finished sprite."""
    edge = rounded(_inset(-12), 32)
    sheet = Sheet.under(edge, SEA)
    if in_set:
        sheet.shade(edge, DARK)
        sheet.paint(rounded(_inset(-11), 31), GOLD)
    sheet.shade(rounded(_inset(-3), 23), DARK)
    sheet.paint(rounded(_inset(0), 20), PAPER, PAPER_LIGHT)
    bottom = CARD_HEIGHT if wild else PANEL_BOTTOM + 10
    sheet.shade(rounded(_inset(9, bottom), 13), DARK)
    sheet.paint(rounded(_inset(11, bottom), 11), SYMBOL_COLOURS[symbol])
    text, size = fitted(drawable(symbol_name), CARD_WIDTH - 40, 32, 22)
    if wild:
        _draw_symbol(sheet, symbol, (CARD_WIDTH / 2, 112), 160)
        for place, each in enumerate((Symbol.FOOT, Symbol.HORSE, Symbol.CANNON), start=-1):
            _draw_symbol(sheet, each, (CARD_WIDTH / 2 + 68 * place, 304), 60)
        sheet.shade(lettered(text, size + 6, (CARD_WIDTH / 2, 232)), WHITE)
    else:
        _draw_symbol(sheet, symbol, (CARD_WIDTH / 2, 82 if text else 98), 118)
        sheet.shade(lettered(text, size, (CARD_WIDTH / 2, 163)), WHITE)
    return sheet, sheet.cut_out()


def _draw_symbol(sheet: Sheet, symbol: Symbol, middle: Point, size: float) -> None:
    for stroke in ART[symbol]:
        ring = _scaled(stroke.ring, (50, 50), size / 100, middle)
        sheet.shade(filled([ring]), WHITE if stroke.solid else FLAT)


def _draw_territory(sheet: Sheet, name: str, rings: Sequence[Line], held: bool) -> None:
    room = CARD_WIDTH - 24
    lines = (name,) if width_of(name, 30) <= room else in_two_lines(name)
    for up, line in enumerate(reversed(lines)):
        text, size = fitted(line, room, 36 if len(lines) == 1 else 30, 22)
        sheet.shade(lettered(text, size, (CARD_WIDTH / 2, CARD_HEIGHT - 30 - 30 * up)), DARK)

    left, top, right, bottom = bounds(point for ring in rings for point in ring)
    height = 142 - 30 * len(lines)
    scale = min((room - 50) / max(1, right - left), height / max(1, bottom - top))
    middle = (CARD_WIDTH / 2, PANEL_BOTTOM + 14 + height / 2)
    land = [
        _scaled(ring, ((left + right) / 2, (top + bottom) / 2), scale, middle) for ring in rings
    ]
    sheet.paint(filled(land), *((HELD, FLAT + STEP) if held else (PAPER, FLAT + 2 * STEP)))
    sheet.shade(outlined(land, 3), DARK)
    if held:
        x, y = CARD_WIDTH - 30, PANEL_BOTTOM + 4
        sheet.shade(dot((x, y), 27), DARK)
        sheet.paint(dot((x, y), 24), HELD)
        sheet.shade(stroked([((x - 9, y - 14), (x - 9, y + 15))], 4), WHITE)
        sheet.shade(filled([((x - 9, y - 15), (x + 16, y - 6), (x - 9, y + 4))]), WHITE)


def _scaled(ring: Line, origin: Point, scale: float, to: Point) -> Line:
    return tuple(
        (to[0] + (x - origin[0]) * scale, to[1] + (y - origin[1]) * scale) for x, y in ring
    )
