"""A view in, a picture out. Each `draw_` is safe in any thread, and all but one return a PNG."""

from render.board import draw_board, draw_map, draw_regions
from render.chart import draw_chart
from render.closeup import draw_closeup
from render.dice import draw_dice
from render.hand import draw_hand
from render.scene import Arrow, ArrowKind, Scene
from render.seats import SEAT_STYLES, SeatStyle
from render.timelapse import draw_timelapse

__all__ = [
    "SEAT_STYLES",
    "Arrow",
    "ArrowKind",
    "Scene",
    "SeatStyle",
    "draw_board",
    "draw_chart",
    "draw_closeup",
    "draw_dice",
    "draw_hand",
    "draw_map",
    "draw_regions",
    "draw_timelapse",
]
