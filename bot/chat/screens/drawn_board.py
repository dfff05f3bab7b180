"""A board's picture, alt text and turn controls. The drawing process makes all three at once.

The event loop is the busier of the two, and these would be about 8% of its work.
"""

from typing import Any

from discord import ui

from bot.chat.messages.controls import Choice
from bot.chat.messages.light_views import Built
from bot.chat.messages.post import Item, Upload
from bot.chat.screens import phases
from bot.chat.screens.console import Console, GameOutline
from bot.tables.concurrency.packed_scene import PackedScene, pack, unpack
from bot.tables.concurrency.painter import Painter
from bot.tables.view import TableView
from bot.words.board import alt_text
from maps import GameMap
from maps.translated import translated
from render import Scene, draw_board


async def make(
    painter: Painter, game: TableView, scene: Scene, happened: list[str], choice: Choice | None
) -> tuple[Upload, list[Item]]:
    """Without a `choice`, there are no controls."""
    png, alt, controls = await painter.draw(
        draw, game.map, pack(scene), happened, GameOutline.of(game), choice
    )
    return Upload("board.png", png, alt), [
        ui.TextDisplay(each["content"]) if "content" in each else Built(each) for each in controls
    ]


def draw(
    game_map: GameMap,
    packed: PackedScene,
    happened: list[str],
    game: GameOutline,
    choice: Choice | None,
) -> tuple[bytes, str, list[dict[str, Any]]]:
    scene = unpack(packed, game_map.board)
    controls = phases.controls(Console(game, scene.view, choice)) if choice else []
    return (
        draw_board(game_map, scene, compact=True),
        alt_text(scene.view, translated(game_map).name, happened),
        [each.to_component_dict() for each in controls],
    )
