"""A view in, a picture out. Every `draw_` function returns a PNG and is safe in any thread."""

from render.board import draw_board, draw_map, draw_regions
from render.closeup import draw_closeup
from render.hand import draw_hand
from render.scene import Arrow, ArrowKind, Scene
from render.seats import SEAT_STYLES, SeatStyle

__all__ = [
    "SEAT_STYLES",
    "Arrow",
    "ArrowKind",
    "Scene",
    "SeatStyle",
    "draw_board",
    "draw_closeup",
    "draw_hand",
    "draw_map",
    "draw_regions",
]
