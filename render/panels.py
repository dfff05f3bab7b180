"""The strips above and below the map: whose turn it is, and how every seat stands."""

import math
from functools import lru_cache

from PIL import Image

from engine.board import Seat
from maps.curves import shifted
from render import palette
from render.badges import CROWN, badge, emblem
from render.lettering import drawable, fitted, lettered, width_of
from render.palette import DARK, FLAT, SEA, STEP, WHITE
from render.scene import Scene
from render.sheet import Sheet, Sprite
from render.stencils import Stencil, filled, rounded, stroked

HEADER_HEIGHT = 66
FOOTER_HEIGHT = 84
MARGIN = 10
HEADER_TEXT_SIZE = 40
CHIP_TEXT_SIZE = 33
CHIP_WIDEST = 400
CHIP_PADDING = 9
SHARE_BAR = (58, 66)
"""Its top and bottom."""
MARKER_TEXT_LEFT = 76
NAMES_KEPT = 4096
"""Enough for a thousand games being played at once, at about 6 kB each."""


def draw_panels(picture: Image.Image, scene: Scene) -> None:
    view = scene.view
    won = view.winner is not None
    leading = view.seat if view.winner is None else view.winner
    _turn_marker(_name(scene, leading), leading, won, picture.width // 2).stamp(picture)
    _caption(scene.caption, picture.width // 2).stamp(picture, (picture.width // 2, 0))

    top = picture.height - FOOTER_HEIGHT
    picture.paste(palette.entry(SEA, DARK), (0, top, *picture.size))
    seats = len(scene.names)
    width = min(CHIP_WIDEST, (picture.width - MARGIN) // seats)
    for seat in range(seats):
        left = (picture.width - seats * width) // 2 + seat * width
        if view.is_out(seat):
            _fallen_chip(_name(scene, seat), seat, width).stamp(picture, (left, top))
            continue
        total = badge(seat, view.armies_of(seat) if view.knows_all_of(seat) else None, SEA)
        indent = total.entries.width + 2 * CHIP_PADDING
        _chip(_name(scene, seat), seat, width, indent, seat == leading).stamp(picture, (left, top))
        total.stamp(picture, (left + 4 + indent / 2, top + FOOTER_HEIGHT / 2 + 1))
        share = (
            view.knows_all_of(seat) * len(view.territories_of(seat)) / len(view.board.territories)
        )
        end = left + indent + math.ceil(share * (width - indent - 2 * CHIP_PADDING))
        bar = (left + indent, top + SHARE_BAR[0], end, top + SHARE_BAR[1])
        picture.paste(palette.entry(palette.bright_of(seat)), bar)


def title(name: str, description: str, width: int) -> Sprite:
    """The header of a map with no game on it."""
    sheet = Sheet((width, HEADER_HEIGHT), light=DARK)
    name, size = fitted(drawable(name), width / 3, HEADER_TEXT_SIZE + 4, 30)
    sheet.shade(lettered(name, size, (2 * MARGIN, HEADER_HEIGHT / 2), "l"), WHITE)
    text, size = fitted(drawable(description), width - width_of(name, size) - 8 * MARGIN, 32, 26)
    sheet.shade(lettered(text, size, (width - 2 * MARGIN, HEADER_HEIGHT / 2), "r"), WHITE - STEP)
    return sheet.whole()


def _name(scene: Scene, seat: Seat) -> str:
    return drawable(scene.names[seat], otherwise=f"#{seat + 1}")


@lru_cache(maxsize=NAMES_KEPT)
def _written(name: str, room: int, size: int, least_size: int) -> tuple[Stencil, int]:
    """With its left end at (0, 0), and its width."""
    name, size = fitted(name, room, size, least_size)
    return lettered(name, size, (0, 0), "l"), round(width_of(name, size))


@lru_cache(maxsize=128)
def _turn_marker(name: str, seat: Seat, won: bool, room: int) -> Sprite:
    letters, width = _written(name, room - MARKER_TEXT_LEFT - 60, HEADER_TEXT_SIZE, 32)
    sheet = Sheet((room, HEADER_HEIGHT), light=DARK)
    sheet.paint(_pennant(MARKER_TEXT_LEFT + width + 16), palette.bright_of(seat))
    sheet.shade(_sign(seat, won), DARK)
    sheet.shade(letters.moved(MARKER_TEXT_LEFT, HEADER_HEIGHT / 2), DARK)
    return sheet.whole()


@lru_cache(maxsize=256)
def _pennant(end: int) -> Stencil:
    top, middle, bottom = 10, HEADER_HEIGHT / 2, HEADER_HEIGHT - 10
    return filled([((14, top), (end, top), (end + 22, middle), (end, bottom), (14, bottom))], 4)


@lru_cache(maxsize=16)
def _sign(seat: Seat, won: bool) -> Stencil:
    return filled([shifted(CROWN if won else emblem(seat, 0.58), 43, HEADER_HEIGHT / 2)], 1.3)


@lru_cache(maxsize=128)
def _caption(caption: str, room: int) -> Sprite:
    sheet = Sheet((room, HEADER_HEIGHT), light=DARK)
    text, size = fitted(drawable(caption), room - 2 * MARGIN, HEADER_TEXT_SIZE, 30)
    sheet.shade(lettered(text, size, (room - 2 * MARGIN, HEADER_HEIGHT / 2), "r"), WHITE)
    return sheet.whole()


@lru_cache(maxsize=256)
def _chip(name: str, seat: Seat, width: int, indent: int, leading: bool) -> Sprite:
    sheet = _blank_chip(seat, width, indent, leading).copy()
    letters, _ = _written(name, width - indent - CHIP_PADDING - 4, CHIP_TEXT_SIZE, 26)
    sheet.shade(letters.moved(indent, 34), WHITE)
    return sheet.whole()


@lru_cache(maxsize=64)
def _blank_chip(seat: Seat, width: int, indent: int, leading: bool) -> Sheet:
    sheet = Sheet((width, FOOTER_HEIGHT), light=DARK)
    if leading:
        sheet.paint(_chip_body(width, 0), palette.bright_of(seat))
        sheet.shade(_chip_body(width, 4), DARK)
    sheet.paint(_chip_body(width, 5 * leading), SEA)
    track = (indent, SHARE_BAR[0], width - 2 * CHIP_PADDING, SHARE_BAR[1])
    sheet.shade(rounded(track, 0), FLAT + STEP)
    return sheet


@lru_cache(maxsize=64)
def _fallen_chip(name: str, seat: Seat, width: int) -> Sprite:
    sheet = Sheet((width, FOOTER_HEIGHT), light=DARK)
    middle, indent, faint = FOOTER_HEIGHT / 2, 74, FLAT + 2 * STEP
    sheet.paint(_chip_body(width, 0), SEA)
    sheet.shade(filled([shifted(emblem(seat, 0.65), 42, middle)]), FLAT + STEP)
    name, size = fitted(name, width - indent - 2 * CHIP_PADDING, CHIP_TEXT_SIZE, 26)
    sheet.shade(lettered(name, size, (indent, middle), "l"), faint)
    strike = ((indent - 3, middle + 2), (indent + width_of(name, size) + 3, middle + 2))
    sheet.shade(stroked([strike], 3), faint)
    return sheet.whole()


def _chip_body(width: int, inset: int) -> Stencil:
    return rounded((4 + inset, 3 + inset, width - 4 - inset, FOOTER_HEIGHT - 3 - inset), 14 - inset)
