"""Sends what a game owes, and decides what becomes of a message that cannot be sent."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any

import discord

from bot.chat.messages.post import Post
from bot.chat.sending import access
from bot.chat.sending.channel_calls import INVALID_MESSAGE, UNKNOWN_CHANNEL, ChannelCalls
from bot.chat.sending.delivery import Delivery
from bot.chat.sending.delivery import Wish as Wish
from bot.chat.sending.dms import DmSender
from bot.chat.sending.rate_limit import RateLimit, Spare, Urgency
from bot.chat.sending.reply import UNREACHABLE, Reply, error_code
from bot.chat.sending.tokens import Tokens
from bot.tables.concurrency.locks import Locks
from bot.tables.model.messages import BoardDue, ByDm, LeftoverDue, News, NoticeDue, Owed
from bot.tables.storage.database import NotSaved
from bot.tables.storage.stuck import Stuck
from bot.tables.tables import Tables
from bot.tables.view import TableView
from bot.words import delivery as words

log = logging.getLogger(__name__)

Start = Callable[[Coroutine[Any, Any, None]], asyncio.Task[None]]
"""Runs a DM's sending in a task of its own."""


def _pings(row: Owed) -> bool:
    match row.message:
        case BoardDue(ping_turn=int()) | NoticeDue(news=News.REMINDER):
            return True
    return False


def _for_channel(owed: list[Owed], now: float, wish: Wish | None) -> list[Owed]:
    """Someone's tap shows that the channel works, so then nothing waits for its retry."""
    return [
        row
        for row in owed
        if not isinstance(row.message, ByDm)
        and (row.due_at <= now or (wish and not isinstance(row.message, LeftoverDue)))
    ]


def _for_dms(owed: list[Owed], now: float) -> dict[int, list[Owed]]:
    by_user: dict[int, list[Owed]] = {}
    for row in owed:
        if isinstance(row.message, ByDm) and row.due_at <= now:
            by_user.setdefault(row.message.user_id, []).append(row)
    return by_user


class Courier:
    def __init__(
        self, client: discord.Client, tables: Tables, start: Start = asyncio.create_task
    ) -> None:
        self._client = client
        self._tables = tables
        self._outbox = tables.outbox
        self._rate_limit = RateLimit()
        self._tokens = Tokens(tables.now)
        self._dm_sender = DmSender(client, tables, self._rate_limit)
        # One delivery per game at a time, so that an older board never lands on a newer one.
        self._locks = Locks()
        self._start = start
        self._dms: dict[tuple[int, int], asyncio.Task[None]] = {}
        """Those under way, by game and user. Each has its own task, so that no board waits."""

    async def deliver(self, game_id: int, wish: Wish | None = None) -> bool:
        """Whether the channel is now up to date. What failed is tried again later."""
        lock = self._locks[game_id]
        if wish is None and lock.locked():
            # Queueing up would take the next move's board from the interaction that made it.
            return False
        async with lock:
            try:
                game, owed = await self._tables.view_and_owed(game_id)
                now = self._tables.now()
                shown = await self._to_channel(game, _for_channel(owed, now, wish), wish)
            except BaseException:
                self._outbox.doubt_all_tried()
                raise
        for user_id, rows in _for_dms(owed, now).items():
            if (game_id, user_id) not in self._dms:
                sending = self._to_user(
                    self._tables.view_for(game, user_id),
                    user_id,
                    rows,
                    wish.reply if wish else None,
                )
                self._dms[game_id, user_id] = self._start(sending)
        return shown

    async def finish_dms(self) -> None:
        while self._dms:
            await asyncio.wait(self._dms.values())

    async def cancel_dms(self) -> None:
        """They stay owed."""
        tasks, self._dms = self._dms.values(), {}
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def report_stuck(self, game: Stuck) -> bool:
        """Needs nothing of the game but its channel, and does not go by the outbox."""
        is_closing = self._tables.now() >= game.closes_at
        post = Post(words.STUCK_AND_CLOSED if is_closing else words.stuck(game.closes_at))
        channel = self._client.get_partial_messageable(game.channel_id, guild_id=game.guild_id)
        await self._rate_limit.wait(game.guild_id, Urgency.NEWS)
        try:
            await channel.send(**post.for_sending())
        except UNREACHABLE as error:
            log.warning("game %d: could not tell its channel: %s", game.game_id, error)
            return False
        return True

    async def _to_user(
        self, game: TableView, user_id: int, rows: list[Owed], reply: Reply | None
    ) -> None:
        try:
            # The task before this one may have sent some of them since they were read.
            rows = await self._outbox.still_owed(game.id, rows)
            if await self._dm_sender.deliver(game, user_id, rows, reply):
                await self.deliver(game.id)
        except Exception:
            log.exception("game %d: a DM failed, and is put off", game.id)
            self._outbox.doubt_all_tried()
            with suppress(NotSaved):
                await self._outbox.retry_later(rows, self._tables.now())
        finally:
            self._dms.pop((game.id, user_id), None)

    async def _to_channel(self, game: TableView, rows: list[Owed], wish: Wish | None) -> bool:
        urgency = Urgency.PING if wish or any(map(_pings, rows)) else Urgency.NEWS
        if wish is None and self._can_be_skipped(game, rows):
            if not self._rate_limit.take_spare(game.guild_id, Spare.CPU_STEP):
                await self._outbox.strike_off(rows)
                return True
            urgency = Urgency.PAID
        delivery = Delivery(self._tables, self._calls(game, urgency), game, rows, wish)
        try:
            has_shown = await delivery.bring_up_to_date()
        except UNREACHABLE as error:
            await self._give_way(game, error, delivery.news, delivery.boards)
            return False
        # An interaction's answer gets through without any permission.
        if has_shown and not (wish and access.missing_for(wish.reply.interaction)):
            await self._tables.set_shut_out(game, shut_out=False)
        await delivery.clear_away()
        return True

    def _can_be_skipped(self, game: TableView, rows: list[Owed]) -> bool:
        """An edit that would cost a request, and that the CPU's next step will overwrite."""
        return (
            bool(rows)
            and game.cpu_due_at is not None
            and game.board_message_id is not None
            and self._tokens.of(game.board_message_id) is None
            and all(row.message == BoardDue() and not self._outbox.is_in_doubt(row) for row in rows)
        )

    def _calls(self, game: TableView, urgency: Urgency) -> ChannelCalls:
        # Partial, because a thread that was archived at start-up is not in the cache.
        channel = self._client.get_partial_messageable(game.channel_id, guild_id=game.guild_id)
        # A token needs no permission either, so it would not show whether they are back.
        tokens = self._tokens if game.table.shut_out_at is None else None
        return ChannelCalls(self._client, channel, self._rate_limit, game.guild_id, urgency, tokens)

    async def _give_way(
        self, game: TableView, error: Exception, waiting: list[Owed], boards: list[Owed]
    ) -> None:
        if error_code(error) == INVALID_MESSAGE:
            # Our own fault, which no retry mends. The messages behind it must still go out.
            log.error("game %d: Discord turned down a message: %s", game.id, error)
            await self._outbox.strike_off(waiting[:1] or boards)
            return
        log.warning("game %d: could not reach its channel: %s", game.id, error)
        if error_code(error) == UNKNOWN_CHANNEL:
            await self._tables.close_channel(game.channel_id)
            await self._outbox.strike_off(waiting + boards)
        else:
            await self._tables.set_shut_out(game, shut_out=True)
            if not await self._outbox.retry_later(waiting + boards, self._tables.now()):
                await self._tables.remind_again(game, waiting)
