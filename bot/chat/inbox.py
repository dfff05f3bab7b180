"""Sends what a game owes by DM: hands, and the pings and news that people asked for there."""

import logging
from collections import OrderedDict
from contextlib import suppress
from dataclasses import replace

import discord

from bot.chat import marks
from bot.chat.pace import Pace, Spare, Urgency
from bot.chat.post import Post
from bot.chat.reply import UNREACHABLE, Reply, error_code
from bot.chat.road import Road
from bot.chat.screens import board, hand
from bot.chat.words import looking_back as news
from bot.chat.words.cards import DMS_CLOSED
from bot.tables import calls
from bot.tables.game import Game
from bot.tables.owed import CallDue, FollowerDue, HandDue, News, NoticeDue, Owed
from bot.tables.tables import Tables

log = logging.getLogger(__name__)

DMS_REFUSED = (50007, 50278, 40003)
HAND_WAITS_SECONDS = 5
"""While requests are scarce. The hand is one tap away meanwhile."""
INBOXES_REMEMBERED = 20_000
"""discord.py remembers 128, and each that is forgotten costs a request."""


class Inboxes:
    def __init__(self, client: discord.Client, tables: Tables, pace: Pace | None = None) -> None:
        self._client = client
        self._tables = tables
        self._pace = pace or Pace()
        self._channel_ids: OrderedDict[int, int] = OrderedDict()

    async def deliver(
        self, game: Game, user_id: int, rows: list[Owed], reply: Reply | None
    ) -> bool:
        """Whether that left the channel something new to say."""
        hands = [row for row in rows if isinstance(row.message, HandDue)]
        if hands == rows and not self._pace.take_spare(game.guild_id, Spare.HAND):
            await self._tables.outbox.put_off(rows, self._tables.now() + HAND_WAITS_SECONDS)
            return False
        urgency = Urgency.PAID if hands == rows else Urgency.NEWS
        urgency = Urgency.PING if any(isinstance(r.message, CallDue) for r in rows) else urgency
        # Several hands become one, the present one.
        letters = [hands] * bool(hands) + [[row] for row in rows if row not in hands]
        try:
            while letters:
                await self._send(game, user_id, letters[0][-1], urgency)
                await self._tables.outbox.strike_off(letters.pop(0))
        except UNREACHABLE as error:
            unsent = [row for letter in letters for row in letter]
            if error_code(error) in DMS_REFUSED:
                return await self._do_without(game, user_id, unsent, reply)
            log.warning("game %d: could not send a DM: %s", game.id, error)
            await self._tables.outbox.retry_later(unsent, self._tables.now())
        return False

    async def _send(self, game: Game, user_id: int, row: Owed, urgency: Urgency) -> None:
        post, outbox = await self._letter(game, user_id, row), self._tables.outbox
        if post is None:
            return
        inbox = await self._inbox(game, user_id)
        road = Road(self._client, inbox, self._pace, game.guild_id, urgency)
        if outbox.is_in_doubt(row) and marks.find(await road.own_since(row.owed_at), row, post):
            return
        outbox.note_try(row)
        await road.send(marks.marked(post, row), await outbox.nonce(row))

    async def _inbox(self, game: Game, user_id: int) -> discord.PartialMessageable:
        known = self._channel_ids
        if user_id not in known:
            await self._pace.wait(game.guild_id, Urgency.NEWS)
            known[user_id] = (await self._client.create_dm(discord.Object(user_id))).id
        known.move_to_end(user_id)
        if len(known) > INBOXES_REMEMBERED:
            known.popitem(last=False)
        return self._client.get_partial_messageable(known[user_id])

    async def _letter(self, game: Game, user_id: int, row: Owed) -> Post | None:
        due = row.message
        if isinstance(due, FollowerDue):
            post = Post(
                news.ended(game) if due.out is None else news.knocked_out(game, due.out, due.by)
            )
            return await self._considerate(post, user_id)
        if not game.is_open or user_id not in game.people():
            return None
        if not isinstance(due, CallDue):
            return replace(await hand.by_dm(self._tables, game, user_id), silent=True)
        if game.awaited() != user_id or game.view().turn != due.turn:
            return None
        post = await board.by_dm(self._tables, game, reminder=due.reminder)
        return await self._considerate(post, user_id)

    async def _considerate(self, post: Post, user_id: int) -> Post:
        person = await self._tables.preferences.of_person(user_id)
        return replace(post, silent=bool(person.quiet_around(self._tables.now())))

    async def _do_without(
        self, game: Game, user_id: int, rows: list[Owed], reply: Reply | None
    ) -> bool:
        """Pings go to the channel instead. The person is told once."""
        pings = [row.message for row in rows if isinstance(row.message, CallDue)]
        seat = game.seat_of(user_id)
        plays = game.is_open and user_id in game.people()
        untold = plays and user_id not in game.table.told_dms_closed
        if not untold and not pings:
            await self._tables.outbox.strike_off(rows)
            return False
        told = False
        if untold and reply and reply.interaction.user.id == user_id:
            with suppress(*UNREACHABLE):
                await reply.privately(
                    await hand.panel(self._tables, game, user_id, note=DMS_CLOSED)
                )
                told = True
        async with self._tables.changing(game.id) as change:
            change.settled = rows
            change.game.table.told_dms_closed += [user_id] * untold
            if untold and not told and seat is not None:
                change.owe(NoticeDue(news=News.DMS_CLOSED, seat=seat))
            for ping in pings:
                if ping.alone:
                    calls.ping_in_channel(change, ping.turn, reminder=ping.reminder)
        return bool(change.owed)
