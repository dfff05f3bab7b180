"""Sends what a game owes, through an interaction's answer where one is at hand."""

import logging
from contextlib import suppress
from dataclasses import dataclass

import discord

from bot.chat.controls import NO_CHOICE, Choice
from bot.chat.post import Post
from bot.chat.reply import UNREACHABLE, Reply
from bot.chat.screens import board, hand, notices
from bot.chat.words.cards import DMS_CLOSED
from bot.tables.game import Game
from bot.tables.locks import Locks
from bot.tables.owed import BoardDue, HandDue, News, NoticeDue, Owed
from bot.tables.tables import Tables

log = logging.getLogger(__name__)

UNKNOWN_CHANNEL = 10003
UNKNOWN_MESSAGE = 10008
TOO_OLD_TO_EDIT = 30046
INVALID_MESSAGE = 50035
THREAD_ARCHIVED = 50083
CANNOT_BE_EDITED = (UNKNOWN_MESSAGE, TOO_OLD_TO_EDIT, THREAD_ARCHIVED)
DMS_REFUSED = (50007, 50278, 40003)


@dataclass(frozen=True, slots=True)
class Wish:
    """What the person behind a delivery wants to see, beside what is owed."""

    reply: Reply
    choice: Choice = NO_CHOICE
    redraw: bool = False
    anew: bool = False


def _code(error: Exception) -> int | None:
    return error.code if isinstance(error, discord.HTTPException) else None


class Courier:
    def __init__(self, client: discord.Client, tables: Tables) -> None:
        self._client = client
        self._tables = tables
        self._outbox = tables.outbox
        # One delivery per game at a time, so that an older board never lands on a newer one.
        self._locks = Locks()

    async def deliver(self, game_id: int, wish: Wish | None = None) -> bool:
        """Whether the channel is now up to date. What failed is tried again later."""
        async with self._locks[game_id]:
            game, owed = await self._tables.store.game_and_owed(game_id)
            now = self._tables.now()
            hands: dict[int, list[Owed]] = {}
            to_channel = []
            for row in owed:
                if not isinstance(row.message, HandDue):
                    # Someone's tap shows that the channel works: no need to wait for a retry.
                    to_channel += [row] if wish or row.due_at <= now else []
                elif row.due_at <= now:
                    hands.setdefault(row.message.user_id, []).append(row)
            shown = await self._to_channel(game, to_channel, wish)
            for user_id, rows in hands.items():
                await self._send_hand(game, user_id, rows, wish.reply if wish else None)
            return shown

    async def _to_channel(self, game: Game, rows: list[Owed], wish: Wish | None) -> bool:
        boards = [row for row in rows if isinstance(row.message, BoardDue)]
        waiting = [row for row in rows if row not in boards]
        try:
            while waiting:
                await self._tell(game, waiting[0], wish)
                del waiting[0]
            if boards or (wish and (wish.redraw or wish.anew)):
                await self._show_board(game, boards, wish)
        except UNREACHABLE as error:
            await self._give_way(game, error, waiting, boards)
            return False
        return True

    async def _give_way(
        self, game: Game, error: Exception, waiting: list[Owed], boards: list[Owed]
    ) -> None:
        if _code(error) == INVALID_MESSAGE:
            # Our own fault, which no retry mends. The messages behind it must still go out.
            log.error("game %d: Discord turned down a message: %s", game.id, error)
            await self._outbox.strike_off(waiting[:1] or boards)
            return
        log.warning("game %d: could not reach its channel: %s", game.id, error)
        if _code(error) == UNKNOWN_CHANNEL:
            await self._tables.close_channel(game.channel_id)
            await self._outbox.strike_off(waiting + boards)
        else:
            await self._outbox.retry_later(waiting + boards, self._tables.now())

    async def _tell(self, game: Game, row: Owed, wish: Wish | None) -> None:
        if isinstance(row.message, NoticeDue):
            await self._send(game, notices.notice(game, row.message), row)
            await self._outbox.strike_off([row])
            return
        # A summary takes the old board's place, so a finished turn leaves just that behind.
        post = await notices.summary(self._tables, game, row.message)
        if not await self._edit_board(game, post, wish):
            await self._send(game, post, row)
            await self._delete(game, game.board_message_id)
        game.board_message_id = None
        await self._outbox.board_is(game.id, None, [row])

    async def _show_board(self, game: Game, rows: list[Owed], wish: Wish | None) -> None:
        dues = [row.message for row in rows if isinstance(row.message, BoardDue)]
        ping = game.has_started and game.view().turn in {due.ping_turn for due in dues}
        anew = any(due.anew for due in dues) or bool(wish and wish.anew)
        choice = wish.choice if wish else NO_CHOICE
        post = await board.live(self._tables, game, choice, ping=ping)
        if not anew and await self._edit_board(game, post, wish):
            if rows:
                await self._outbox.strike_off(rows)
            return
        message_id = await wish.reply.try_in_public(post) if wish else None
        if message_id is None:
            message_id = await self._send(game, post, rows[-1] if rows else None)
        await self._outbox.board_is(game.id, message_id, rows)
        if message_id != game.board_message_id:
            await self._delete(game, game.board_message_id)

    async def _edit_board(self, game: Game, post: Post, wish: Wish | None) -> bool:
        """False if the board has to be posted anew instead."""
        message_id = game.board_message_id
        if message_id is None:
            return False
        if wish and await wish.reply.try_in_place(message_id, post):
            return True
        try:
            await self._channel(game).get_partial_message(message_id).edit(**post.for_editing())
        except discord.HTTPException as error:
            if error.code in CANNOT_BE_EDITED:
                return False
            raise
        return True

    async def _send(self, game: Game, post: Post, row: Owed | None) -> int:
        body = post.for_sending()
        if row:
            body["nonce"] = await self._outbox.nonce(row)
        message = await self._channel(game).send(**body)
        return message.id

    async def _delete(self, game: Game, message_id: int | None) -> None:
        # A board that stays behind does no harm: its stale buttons are refused.
        if message_id is not None:
            with suppress(*UNREACHABLE):
                await self._channel(game).get_partial_message(message_id).delete()

    def _channel(self, game: Game) -> discord.PartialMessageable:
        # Partial, because a thread that was archived at start-up is not in the cache.
        return self._client.get_partial_messageable(game.channel_id, guild_id=game.guild_id)

    async def _send_hand(
        self, game: Game, user_id: int, rows: list[Owed], reply: Reply | None
    ) -> None:
        try:
            if game.is_open and user_id in game.people():
                post = await hand.by_dm(game, user_id)
                inbox = await self._client.create_dm(discord.Object(user_id))
                nonce = await self._outbox.nonce(rows[-1])
                await inbox.send(**post.for_sending(), silent=True, nonce=nonce)
        except UNREACHABLE as error:
            if _code(error) not in DMS_REFUSED:
                log.warning("game %d: could not send a hand: %s", game.id, error)
                await self._outbox.retry_later(rows, self._tables.now())
                return
            await self._tell_dms_closed(game, user_id, reply)
        await self._outbox.strike_off(rows)

    async def _tell_dms_closed(self, game: Game, user_id: int, reply: Reply | None) -> None:
        seat = game.seat_of(user_id)
        if seat is None or user_id in game.table.told_dms_closed:
            return
        told = False
        if reply and reply.interaction.user.id == user_id:
            with suppress(*UNREACHABLE):
                await reply.privately(await hand.panel(game, user_id, note=DMS_CLOSED))
                told = True
        async with self._tables.changing(game.id) as change:
            change.game.table.told_dms_closed.append(user_id)
            if not told:
                change.owe(NoticeDue(news=News.DMS_CLOSED, seat=seat))
