"""A player's private board: the same controls, on a picture cropped to what they are doing."""

import asyncio

from bot.chat.messages.controls import Choice, Screen
from bot.chat.messages.post import ALT_TEXT_LIMIT, Post, Upload
from bot.chat.messages.widgets import line, row, text, unframed
from bot.chat.screens import phases, recent, teams
from bot.chat.screens.board import always, briefing, happened_text, notes_text
from bot.chat.screens.console import Console
from bot.tables.rules.moves import is_on_turn
from bot.tables.tables import Tables
from bot.tables.view import TableView
from bot.words import board as words
from bot.words import clocks, labels, places, table
from bot.words.plain import clip, length
from engine import choices
from engine.position import Phase
from engine.view import View
from maps.translated import translated
from render import Scene, draw_closeup


async def board(
    tables: Tables, game: TableView, user_id: int, choice: Choice, note: str = ""
) -> Post:
    if not game.is_open:
        return line(table.ENDED)
    view, happened = game.view(user_id), await recent.load(tables, game, user_id)
    on_turn = is_on_turn(game, user_id)
    choice = phases.settle(choice, view) if on_turn else Choice(close_up=True)
    scene = recent.scene(view, happened, choice)
    # Show the whole map for a claim, and under fog, where only this board has it.
    if view.phase is Phase.CLAIM or (game.is_fogged and not scene.selected and not view.move_in):
        drawn = await tables.painter.board(game.map, scene)
        alt = words.alt_text(view, translated(game.map).name)
    else:
        focus = _focus(view, scene, choice, on_turn=on_turn)
        drawn = await asyncio.to_thread(draw_closeup, game.map, scene, focus)
        shown = dict.fromkeys(
            [*focus, *view.board.borders[focus[0]], *view.board.approaches[focus[0]]]
        )
        figures = words.seats_alt(view)
        land = clip(places.close_up_alt(view, list(shown)), ALT_TEXT_LIMIT - length(figures) - 1)
        alt = f"{land} {figures}"
    picture = Upload("close-up.png", drawn, alt)
    if on_turn:
        controls = phases.controls(Console(game, view, choice))
    elif game.is_deserted:
        controls = [text(clocks.DESERTED_IN_PRIVATE)]
    else:
        controls = [text(words.waiting_prompt(view))]
    # Under fog the channel's board cannot carry the recap.
    recap = briefing(game, view, happened) if game.is_fogged and view.viewer == view.seat else []
    only_you = words.FOG_NOTE if game.is_fogged else words.CLOSE_UP_NOTE
    return unframed(
        picture.gallery(),
        *(
            [text(words.warning(note)), *controls]
            if note
            else [*controls, *happened_text(view, happened)]
        ),
        *notes_text(*recap, *words.footnotes(view), only_you),
        *always(game, labels.REFRESH),
        *row(teams.team_button(game) if game.table.options.teams else None),
        uploads=[picture],
    )


def _focus(view: View, scene: Scene, choice: Choice, *, on_turn: bool) -> list[str]:
    """The territories to centre on: the selection, the current move, or the likeliest next."""
    if scene.selected:
        return sorted(scene.selected, key=view.board.order.__getitem__)
    if on_turn and view.move_in is None:
        if choice.screen is Screen.FORTIFY:
            return choices.fortify_sources(view)[:1]
        if sources := [each.source for each in choices.attacks(view)]:
            # Staying with the armies that just moved keeps the picture from jumping about.
            arrow = scene.arrow
            latest = [arrow.target, arrow.source] if arrow else sorted(scene.changed)
            return [next((each for each in latest if each in sources), sources[0])]
        if placements := choices.placements(view):
            return placements[:1]
    if scene.arrow:
        return [scene.arrow.source, scene.arrow.target]
    held = view.territories_of(view.seat) or list(view.owner)
    return [max(held, key=view.armies.__getitem__)]
