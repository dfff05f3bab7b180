"""The game so far, a page at a time, newest last."""

import asyncio

from bot.chat.messages.controls import Control, Verb
from bot.chat.messages.post import Post
from bot.chat.messages.widgets import button, panel, row, text
from bot.chat.screens.recent import fogged_seats
from bot.tables.tables import Tables
from bot.tables.view import TableView
from bot.words import labels, story
from bot.words.plain import Names, length
from engine.options import Setup

PAGE_LENGTH = 1800


async def page(
    tables: Tables, game: TableView, stop: int | None = None, user_id: int | None = None
) -> Post:
    """One page of the log, ending before line `stop`, or by default at the latest line."""
    view, events = game.view(user_id), await tables.events_for(game, user_id)
    dealt = view.options.setup is not Setup.CLAIM
    lines = await asyncio.to_thread(
        story.log, Names(view), events, dealt=dealt, fogged=fogged_seats(game, view)
    )
    start = stop = len(lines) if stop is None else min(stop, len(lines))
    room = PAGE_LENGTH
    while start and room > 0:
        start -= 1
        room -= length(lines[start]) + 1
    return panel(
        text(story.LOG_HEADING, *([story.LOG_IN_FOG] if game.is_fogged else [])),
        text(*lines[start:stop] or [story.LOG_EMPTY]),
        *row(
            button(labels.EARLIER, Control(Verb.LOG, game.id, argument=str(start)))
            if start
            else None,
            button(labels.LATEST, Control(Verb.LOG, game.id)) if stop < len(lines) else None,
        ),
    )
