"""Sends a game's queued messages, and retries those that fail in the channel. For DMs see `dms`."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any

import discord

from bot.chat.messages.post import Post
from bot.chat.sending import access, threads
from bot.chat.sending.channel_calls import INVALID_MESSAGE, UNKNOWN_CHANNEL, ChannelCalls
from bot.chat.sending.delivery import BoardRequest, Delivery
from bot.chat.sending.dms import DmSender
from bot.chat.sending.rate_limit import RateLimit, Spare, Urgency
from bot.chat.sending.reply import UNREACHABLE, Reply, error_code
from bot.chat.sending.tokens import Tokens
from bot.tables.concurrency.locks import Locks
from bot.tables.model.messages import (
    BoardDue,
    ByDm,
    LeftoverDue,
    News,
    NoticeDue,
    Owed,
    ThreadDue,
)
from bot.tables.storage.database import NotSaved
from bot.tables.storage.stuck import Stuck
from bot.tables.tables import Tables
from bot.tables.view import TableView
from bot.words import delivery as words
from bot.words import languages

log = logging.getLogger(__name__)

Start = Callable[[Coroutine[Any, Any, None]], asyncio.Task[None]]
"""Starts the task that sends a DM."""
_THREAD = 0
"""In place of a user's id, the key of the task that does a thread's chores."""


def _pings(row: Owed) -> bool:
    match row.message:
        case BoardDue(ping_turn=int()) | NoticeDue(news=News.REMINDER):
            return True
    return False


def _for_channel(owed: list[Owed], now: float, request: BoardRequest | None) -> list[Owed]:
    """The channel's due rows. An interaction shows that it works, so then retries go at once."""
    return [
        row
        for row in owed
        if not isinstance(row.message, ByDm | ThreadDue)
        and (row.due_at <= now or (request and not isinstance(row.message, LeftoverDue)))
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
        self._thread_keeper = threads.ThreadKeeper(client, tables, self._rate_limit)
        # One delivery per game at a time, so that an older board never lands on a newer one.
        self._locks = Locks()
        self._start = start
        self._dms: dict[tuple[int, int], asyncio.Task[None]] = {}
        """Running DM tasks, by game and user. They are separate so that no board waits for a DM."""

    async def deliver(
        self, game_id: int, wish: BoardRequest | None = None, seen: TableView | None = None
    ) -> bool:
        """Sends what is due. Returns whether the channel is up to date; failures are retried."""
        lock = self._locks[game_id]
        if wish is None and lock.locked():
            # Waiting could send the next move's board before its own interaction does.
            return False
        async with lock:
            try:
                game, owed = await self._tables.view_and_owed(game_id, seen)
                now = self._tables.now()
                with languages.speaking(game.table.language):
                    shown = await self._send_to_channel(game, _for_channel(owed, now, wish), wish)
            except BaseException:
                self._outbox.doubt_all_tried()
                raise
            finally:
                self._tables.note_delivery(game_id)
        for user_id, rows in _for_dms(owed, now).items():
            if (game_id, user_id) not in self._dms:
                sending = self._send_dms(
                    self._tables.view_for(game, user_id),
                    user_id,
                    rows,
                    wish.reply if wish else None,
                )
                self._dms[game_id, user_id] = self._start(sending)
        if (chores := threads.due(owed, now)) and (game_id, _THREAD) not in self._dms:
            self._dms[game_id, _THREAD] = self._start(self._keep_thread(game_id, chores))
        return shown

    def is_delivering(self, game_id: int) -> bool:
        return self._locks[game_id].locked()

    async def flush(self, game_id: int) -> None:
        """As `deliver`, but first waits for a delivery that is under way."""
        async with self._locks[game_id]:
            pass
        await self.deliver(game_id)

    @property
    def rate_limit(self) -> RateLimit:
        return self._rate_limit

    async def finish_dms(self) -> None:
        while self._dms:
            await asyncio.wait(self._dms.values())

    async def cancel_dms(self) -> None:
        """Cancels the DMs being sent. They stay queued."""
        tasks, self._dms = self._dms.values(), {}
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def report_stuck(self, game: Stuck) -> bool:
        """Tells the channel that its game is stuck, without reading the game or the outbox."""
        is_closing = self._tables.now() >= game.closes_at
        with languages.speaking(game.language):
            post = Post(words.STUCK_AND_CLOSED if is_closing else words.stuck(game.closes_at))
        channel = self._client.get_partial_messageable(game.channel_id, guild_id=game.guild_id)
        await self._rate_limit.wait(game.guild_id, Urgency.NEWS)
        try:
            await channel.send(**post.for_sending())
        except UNREACHABLE as error:
            log.warning("game %d: could not tell its channel: %s", game.game_id, error)
            return False
        return True

    async def _send_dms(
        self, game: TableView, user_id: int, rows: list[Owed], reply: Reply | None
    ) -> None:
        try:
            # The previous task may have sent some since they were read.
            rows = await self._outbox.still_owed(game.id, rows)
            with languages.speaking(await self._tables.preferences.languages.of(user_id)):
                is_owed = await self._dm_sender.deliver(game, user_id, rows, reply)
            if is_owed:
                await self.deliver(game.id)
        except Exception:
            log.exception("game %d: a DM failed, and is put off", game.id)
            self._outbox.doubt_all_tried()
            with suppress(NotSaved):
                await self._outbox.retry_later(rows, self._tables.now())
        finally:
            self._dms.pop((game.id, user_id), None)

    async def _keep_thread(self, game_id: int, rows: list[Owed]) -> None:
        try:
            await self._thread_keeper.do_chores(game_id)
        except Exception:
            log.exception("game %d: the upkeep of its thread failed, and is put off", game_id)
            with suppress(NotSaved):
                await self._outbox.retry_later(rows, self._tables.now())
        finally:
            self._dms.pop((game_id, _THREAD), None)

    async def _send_to_channel(
        self, game: TableView, rows: list[Owed], request: BoardRequest | None
    ) -> bool:
        urgency = Urgency.PING if request or any(map(_pings, rows)) else Urgency.NEWS
        if request is None and self._can_be_skipped(game, rows):
            if not self._rate_limit.take_spare(game.guild_id, Spare.CPU_STEP):
                await self._outbox.strike_off(rows)
                return True
            urgency = Urgency.PAID
        delivery = Delivery(self._tables, self._calls(game, urgency), game, rows, request)
        try:
            has_shown = await delivery.bring_up_to_date()
        except UNREACHABLE as error:
            await self._retry_or_drop(game, error, delivery.news, delivery.boards)
            return False
        # An interaction's answer needs no permission, so it does not prove that access is back.
        if has_shown and not (request and access.missing_for(request.reply.interaction)):
            await self._tables.set_shut_out(game, shut_out=False)
        await delivery.clear_away()
        return True

    def _can_be_skipped(self, game: TableView, rows: list[Owed]) -> bool:
        """Whether this is only a rate-limited edit that the CPU's next step will overwrite."""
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
        # Tokens need no permission, so using one would not show whether access is back.
        tokens = self._tokens if game.table.shut_out_at is None else None
        return ChannelCalls(self._client, channel, self._rate_limit, game.guild_id, urgency, tokens)

    async def _retry_or_drop(
        self, game: TableView, error: Exception, waiting: list[Owed], boards: list[Owed]
    ) -> None:
        if error_code(error) == INVALID_MESSAGE:
            # A bug of ours, which no retry can fix. Drop it so that later messages still go out.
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
