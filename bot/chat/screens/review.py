"""Where a finished game turned, and a better plan for the viewer's costliest turn."""

import asyncio

from discord import ui

from bot.chat.messages.post import Item, Post, Upload
from bot.chat.messages.widgets import text, unframed
from bot.chat.screens.recent import plain_scene
from bot.tables.view import TableView
from bot.words import review as words
from bot.words.plain import clip
from engine.review import CostliestTurn, Review
from render import draw_board, draw_chances

STORY_LIMIT = 300
POINT_LIMIT = 650
PLAN_LIMIT = 1400
"""With three turning points and the notes, this stays within a message's 4,000 characters."""


async def review_post(game: TableView, found: Review) -> Post:
    scene = plain_scene(view := game.view())
    drawn = await asyncio.to_thread(draw_chances, found, scene.names, scene.coloured_teams)
    uploads = [Upload("chances.png", drawn, words.chart_alt(view, found))]
    items = [text(words.HEADING), uploads[0].gallery(), *_turning_points(found)]
    if costliest := found.costliest:
        uploads.append(await asyncio.to_thread(_plan_picture, game, costliest))
        items += [
            text(*words.costliest(costliest), *words.plan(costliest), limit=PLAN_LIMIT),
            uploads[1].gallery(),
            text(words.PLAN_NOTE),
        ]
    elif found.found_nothing_better:
        items.append(text(words.NOTHING_BETTER))
    return unframed(*items, uploads=uploads)


def _turning_points(found: Review) -> list[Item]:
    told = (words.turning_point(*each) for each in enumerate(found.turning_points, start=1))
    points = [
        text(title, *filter(None, [clip(story, STORY_LIMIT)]), *rest, limit=POINT_LIMIT)
        for title, story, *rest in told
    ]
    parted = (item for point in points for item in (point, ui.Separator(visible=False)))
    return [*parted, text(words.note(found))]


def _plan_picture(game: TableView, found: CostliestTurn) -> Upload:
    drawn = draw_board(game.map, words.scene(found), compact=True)
    return Upload("plan.png", drawn, words.plan_alt(found))
