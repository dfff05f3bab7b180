"""A player's private board: the same controls, on a picture cropped to what they are doing."""

import asyncio

from bot.chat.controls import Choice, Screen
from bot.chat.post import Post, Upload
from bot.chat.screens import phases, recent
from bot.chat.screens.board import always, happened_text
from bot.chat.screens.console import Console
from bot.chat.screens.widgets import line, text, unframed
from bot.chat.words import board as words
from bot.chat.words import labels, places
from bot.chat.words.table import ENDED
from bot.tables.game import Game
from bot.tables.moves import is_on_turn
from bot.tables.tables import Tables
from engine import choices
from engine.view import View
from render import Scene, draw_closeup


async def board(tables: Tables, game: Game, user_id: int, choice: Choice, note: str = "") -> Post:
    if not game.is_open:
        return line(ENDED)
    view, happened = game.view(user_id), await recent.load(tables, game)
    on_turn = is_on_turn(game, user_id)
    choice = phases.settle(choice, view) if on_turn else Choice(close_up=True)
    scene = recent.scene(view, happened, choice)
    focus = _focus(view, scene, on_turn=on_turn)
    picture = Upload(
        "close-up.png",
        await asyncio.to_thread(draw_closeup, game.map, scene, focus),
        places.close_up_alt(view, list(dict.fromkeys([*focus, *view.board.borders[focus[0]]]))),
    )
    console = Console(game, view, choice)
    return unframed(
        text(words.heading(view, fortifying=choice.screen is Screen.FORTIFY), words.CLOSE_UP_NOTE),
        picture.gallery(),
        *([text(f"⚠️ {note}")] if note else happened_text(view, happened)),
        *(phases.controls(console) if on_turn else [text(words.waiting_prompt(view))]),
        *always(game, labels.REFRESH),
        uploads=[picture],
    )


def _focus(view: View, scene: Scene, *, on_turn: bool) -> list[str]:
    """The selection; else the move in hand; else where the next one is likeliest."""
    if scene.selected:
        return sorted(scene.selected, key=view.board.order.__getitem__)
    if on_turn and view.move_in is None:
        if attacks := choices.attacks(view):
            return [attacks[0].source]
        if placements := choices.placements(view):
            return placements[:1]
    if scene.arrow:
        return [scene.arrow.source, scene.arrow.target]
    held = view.territories_of(view.seat) or list(view.owner)
    return [max(held, key=view.armies.__getitem__)]
