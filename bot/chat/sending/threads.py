"""Makes, renames and archives games' threads, and edits their notices in the parent channel."""

import logging
from typing import Final

import discord

from bot.chat.messages.post import Post
from bot.chat.sending.channel_calls import THREAD_ARCHIVED
from bot.chat.sending.rate_limit import RateLimit, Urgency
from bot.chat.sending.reply import UNREACHABLE, error_code
from bot.tables.model.messages import Chore, Owed, ThreadDue
from bot.tables.tables import Tables
from bot.tables.view import TableView
from bot.words import languages
from bot.words import threads as words

log = logging.getLogger(__name__)

A_WEEK_OF_MINUTES: Final = 10080
"""The longest that Discord leaves a quiet thread unarchived."""


async def create(channel: discord.TextChannel, name: str) -> discord.Thread:
    """A public thread. As its maker, the bot needs no permission to rename and archive it."""
    kinds = discord.ChannelType
    return await channel.create_thread(
        name=name,
        type=kinds.news_thread if channel.is_news() else kinds.public_thread,
        auto_archive_duration=A_WEEK_OF_MINUTES,
    )


class ThreadKeeper:
    """No failure here stops a clock or holds back a board."""

    def __init__(self, client: discord.Client, tables: Tables, rate_limit: RateLimit) -> None:
        self._client = client
        self._tables = tables
        self._rate_limit = rate_limit

    async def do_chores(self, game_id: int) -> None:
        """Does those that are due, from the game as it stands."""
        outbox = self._tables.outbox
        game, owed = await self._tables.view_and_owed(game_id)
        for chore in Chore:
            if not (rows := [row for row in due(owed, self._tables.now()) if _is(row, chore)]):
                continue
            try:
                with languages.speaking(game.table.language):
                    await self._do(chore, game)
            except UNREACHABLE as error:
                log.warning("game %d: its thread's %s failed: %s", game.id, chore, error)
                if not _is_final(error):
                    await outbox.retry_later(rows, self._tables.now())
                    continue
            await outbox.strike_off(rows)

    async def _do(self, chore: Chore, game: TableView) -> None:
        thread = game.table.thread
        if chore is Chore.NOTICE and thread and thread.notice_id:
            parent = self._client.get_partial_messageable(thread.parent_id, guild_id=game.guild_id)
            notice = parent.get_partial_message(thread.notice_id)
            await self._rate_limit.wait(game.guild_id, Urgency.NEWS)
            await notice.edit(**Post(words.notice(game)).for_editing())
        elif chore is Chore.RENAME:
            # Discord allows about two renames in ten minutes, so none is wasted.
            name, cached = words.name_of(game), self._client.get_channel(game.channel_id)
            if getattr(cached, "name", None) != name:
                await self._edit(game, name=name)
        elif chore is Chore.ARCHIVE:
            latest = await self._tables.view_in(game.channel_id)
            if latest and latest.id == game.id:
                await self._edit(game, archived=True)

    async def _edit(self, game: TableView, **fields: str | bool) -> None:
        await self._rate_limit.wait(game.guild_id, Urgency.NEWS)
        # By id, because a thread that was archived at start-up is not in the cache.
        await self._client.http.edit_channel(game.channel_id, reason=None, **fields)


def due(owed: list[Owed], now: float) -> list[Owed]:
    return [row for row in owed if isinstance(row.message, ThreadDue) and row.due_at <= now]


def _is(row: Owed, chore: Chore) -> bool:
    return row.message == ThreadDue(chore=chore)


def _is_final(error: Exception) -> bool:
    """Whether a retry would fail in the same way."""
    return isinstance(error, discord.Forbidden | discord.NotFound) or (
        error_code(error) == THREAD_ARCHIVED
    )
