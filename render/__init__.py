"""Draws pictures of games. Each `draw_` function is thread-safe, and returns a PNG or a GIF."""

from render.pictures.board import draw_board, draw_map, draw_regions
from render.pictures.chances import draw_chances
from render.pictures.chart import draw_chart
from render.pictures.closeup import draw_closeup
from render.pictures.dice import draw_dice
from render.pictures.hand import draw_hand
from render.pictures.timelapse import draw_timelapse
from render.scene import Arrow, ArrowKind, Scene, plan_scene
from render.seats import NEUTRAL_STYLE, SEAT_STYLES, SeatStyle, seat_styles, style_of

__all__ = [
    "NEUTRAL_STYLE",
    "SEAT_STYLES",
    "Arrow",
    "ArrowKind",
    "Scene",
    "SeatStyle",
    "draw_board",
    "draw_chances",
    "draw_chart",
    "draw_closeup",
    "draw_dice",
    "draw_hand",
    "draw_map",
    "draw_regions",
    "draw_timelapse",
    "plan_scene",
    "seat_styles",
    "style_of",
]
