"""Sends a game's queued DMs (hands, pings and news), and retries those that fail."""

import logging
from contextlib import suppress
from dataclasses import replace
from functools import partial

import discord

from bot.chat.messages.post import Post
from bot.chat.screens import board, hand, notices, teams
from bot.chat.sending import duplicates
from bot.chat.sending.channel_calls import UNKNOWN_CHANNEL, ChannelCalls
from bot.chat.sending.rate_limit import RateLimit, Spare, Urgency
from bot.chat.sending.reply import UNREACHABLE, Reply, error_code
from bot.tables.model.messages import AlertDue, CallDue, FollowerDue, HandDue, Owed, TalkDue
from bot.tables.model.preferences import Notify, Preferences
from bot.tables.rules import talk, undelivered
from bot.tables.tables import Tables
from bot.tables.view import TableView
from bot.words import cards
from bot.words import looking_back as news

log = logging.getLogger(__name__)

DMS_REFUSED = (50007, 50278)
NOT_OUR_CHANNEL = (UNKNOWN_CHANNEL, 50001)
"""A stored DM channel belongs to another bot if the operator has changed the token."""
HAND_WAITS_SECONDS = 5
"""How long a hand is delayed near the rate limit. The player can still open it with a tap."""
INBOXES_REMEMBERED = 20_000
"""Unused, since every DM channel is stored. Kept because it was released."""


class DmSender:
    def __init__(
        self, client: discord.Client, tables: Tables, pace: RateLimit | None = None
    ) -> None:
        self._client = client
        self._tables = tables
        self._rate_limit = pace or RateLimit()

    async def deliver(
        self, game: TableView, user_id: int, rows: list[Owed], reply: Reply | None
    ) -> bool:
        """Sends one user's DMs. Returns whether that queued a message for the channel."""
        outbox, person = self._tables.outbox, await self._tables.preferences.of_person(user_id)
        if unwanted := [row for row in rows if not _is_wanted(row, person)]:
            await outbox.strike_off(unwanted)
            rows = [row for row in rows if row not in unwanted]
        pinged = person.in_channel and any(isinstance(row.message, TalkDue) for row in unwanted)
        if pinged:
            await self._tables.apply(game.id, partial(talk.ping_in_channel, user_id=user_id))
        if not rows:
            return pinged
        hands = [row for row in rows if isinstance(row.message, HandDue)]
        if hands == rows and not self._rate_limit.take_spare(game.guild_id, Spare.HAND):
            await outbox.put_off(rows, self._tables.now() + HAND_WAITS_SECONDS)
            return False
        urgency = Urgency.PAID if hands == rows else Urgency.NEWS
        urgency = Urgency.PING if any(isinstance(r.message, CallDue) for r in rows) else urgency
        # Several queued hands become one DM, of the current hand.
        batches = ([hands] if hands else []) + [[row] for row in rows if row not in hands]
        try:
            while batches:
                row = batches[0][-1]
                if post := await self._compose(game, user_id, row, person):
                    await self._send(game, user_id, row, post, urgency)
                await outbox.strike_off(batches.pop(0))
        except UNREACHABLE as error:
            unsent = [row for batch in batches for row in batch]
            if error_code(error) in DMS_REFUSED:
                return await self._handle_closed_dms(game, user_id, unsent, person, reply)
            log.warning("game %d: could not send a DM: %s", game.id, error)
            if error_code(error) in NOT_OUR_CHANNEL:
                await self._tables.dm_channels.forget(user_id)
            return await self._retry_dms(game, unsent, person)
        return False

    async def _retry_dms(self, game: TableView, rows: list[Owed], person: Preferences) -> bool:
        """Schedules a retry (`outbox.RETRY_SECONDS`). After the last one, pings in the channel."""
        if await self._tables.outbox.retry_later(rows, self._tables.now()):
            return False
        fall_back = partial(undelivered.ping_in_channel, rows=rows, person=person)
        return await self._tables.apply(game.id, fall_back)

    async def _send(
        self, game: TableView, user_id: int, row: Owed, post: Post, urgency: Urgency
    ) -> None:
        outbox, channel = self._tables.outbox, await self._dm_channel(game, user_id)
        calls = ChannelCalls(self._client, channel, self._rate_limit, game.guild_id, urgency)
        if outbox.is_in_doubt(row) and duplicates.find(
            await calls.own_since(row.owed_at), row, post
        ):
            return
        outbox.note_try(row)
        await calls.send(duplicates.marked(post, row), await outbox.nonce(row))

    async def _dm_channel(self, game: TableView, user_id: int) -> discord.PartialMessageable:
        channel_id = await self._tables.dm_channels.of(user_id)
        if channel_id is None:
            await self._rate_limit.wait(game.guild_id, Urgency.NEWS)
            channel_id = (await self._client.create_dm(discord.Object(user_id))).id
            await self._tables.dm_channels.keep(user_id, channel_id)
        return self._client.get_partial_messageable(channel_id)

    async def _compose(
        self, game: TableView, user_id: int, row: Owed, person: Preferences
    ) -> Post | None:
        """The DM for a row, or None if it is out of date."""
        due, now, post = row.message, self._tables.now(), None
        if isinstance(due, HandDue) and game.is_open and user_id in game.people():
            return replace(await hand.by_dm(self._tables, game, user_id), silent=True)
        if isinstance(due, FollowerDue):
            post = Post(
                news.ended(game) if due.out is None else news.knocked_out(game, due.out, due.by)
            )
        elif isinstance(due, TalkDue):
            post = await teams.by_dm(self._tables, game, due)
        elif isinstance(due, AlertDue):
            post = notices.alert(game, due, now)
        elif isinstance(due, CallDue) and (game.awaited(), game.view().turn) == (user_id, due.turn):
            post = (await board.by_dm(self._tables, game, reminder=due.reminder)).plain()
        return post and replace(post, silent=bool(person.quiet_around(now)))

    async def _handle_closed_dms(
        self,
        game: TableView,
        user_id: int,
        rows: list[Owed],
        person: Preferences,
        reply: Reply | None,
    ) -> bool:
        """Drops the DMs or moves them to the channel. Tells a player once that DMs are closed."""
        plays = game.has_started and game.is_open and user_id in game.people()
        untold = plays and user_id not in game.table.told_dms_closed
        if not untold and not any(
            isinstance(row.message, CallDue | AlertDue | TalkDue) for row in rows
        ):
            await self._tables.outbox.strike_off(rows)
            return False
        told = False
        if untold and reply and reply.interaction.user.id == user_id:
            with suppress(*UNREACHABLE):
                await reply.privately(
                    await hand.panel(self._tables, game, user_id, note=cards.DMS_CLOSED)
                )
                told = True

        note = partial(undelivered.note_dms_closed, user_id=user_id, rows=rows, person=person)
        return await self._tables.apply(game.id, partial(note, is_told=told))


def _is_wanted(row: Owed, person: Preferences) -> bool:
    match row.message:
        case HandDue():
            return person.wants_hands
        case AlertDue():
            return person.by_dm
        case TalkDue():
            return person.by_dm or person.wants_hands
    return person.notify is not Notify.NONE
