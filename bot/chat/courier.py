"""Sends what a game owes, through an interaction's answer where one is at hand."""

import logging
from contextlib import suppress
from dataclasses import dataclass, replace

import discord

from bot.chat import access
from bot.chat.controls import NO_CHOICE, Choice
from bot.chat.inbox import Inboxes
from bot.chat.post import Post
from bot.chat.reply import UNREACHABLE, Reply, error_code
from bot.chat.screens import board, notices
from bot.chat.screens.widgets import line
from bot.chat.words.clocks import BOARD_IS_BELOW, your_turn
from bot.tables.game import Game
from bot.tables.locks import Locks
from bot.tables.owed import BoardDue, ByDm, MotionDue, NoticeDue, Owed
from bot.tables.preferences import Notify
from bot.tables.tables import Tables

log = logging.getLogger(__name__)

UNKNOWN_CHANNEL = 10003
UNKNOWN_MESSAGE = 10008
TOO_OLD_TO_EDIT = 30046
INVALID_MESSAGE = 50035
THREAD_ARCHIVED = 50083
CANNOT_BE_EDITED = (UNKNOWN_MESSAGE, TOO_OLD_TO_EDIT, THREAD_ARCHIVED)


@dataclass(frozen=True, slots=True)
class Wish:
    """What the person behind a delivery wants to see, beside what is owed."""

    reply: Reply
    choice: Choice = NO_CHOICE
    redraw: bool = False
    anew: bool = False


def _is_unanswered(game: Game) -> bool:
    wait = game.table.wait
    return bool(wait and wait.ping_in_channel and not wait.answered)


def _pinged_by_board(game: Game) -> int | None:
    """The user whose unanswered ping the live board carries."""
    carries = game.ping_message_id == game.board_message_id
    if carries and _is_unanswered(game) and game.pinged_turn == game.view().turn:
        return game.awaited()
    return None


class Courier:
    def __init__(self, client: discord.Client, tables: Tables) -> None:
        self._client = client
        self._tables = tables
        self._outbox = tables.outbox
        self._inboxes = Inboxes(client, tables)
        # One delivery per game at a time, so that an older board never lands on a newer one.
        self._locks = Locks()

    async def deliver(self, game_id: int, wish: Wish | None = None) -> bool:
        """Whether the channel is now up to date. What failed is tried again later."""
        async with self._locks[game_id]:
            shown, more = await self._round(game_id, wish)
            while more:
                _, more = await self._round(game_id, None)
            return shown

    async def _round(self, game_id: int, wish: Wish | None) -> tuple[bool, bool]:
        """Whether the channel got its messages, and whether refused DMs have left it new ones."""
        game, owed = await self._tables.store.game_and_owed(game_id)
        now = self._tables.now()
        by_dm: dict[int, list[Owed]] = {}
        to_channel = []
        for row in owed:
            if not isinstance(row.message, ByDm):
                # Someone's tap shows that the channel works: no need to wait for a retry.
                to_channel += [row] if wish or row.due_at <= now else []
            elif row.due_at <= now:
                by_dm.setdefault(row.message.user_id, []).append(row)
        shown, more = await self._to_channel(game, to_channel, wish), False
        for user_id, rows in by_dm.items():
            more |= await self._inboxes.deliver(game, user_id, rows, wish.reply if wish else None)
        return shown, more

    async def _to_channel(self, game: Game, rows: list[Owed], wish: Wish | None) -> bool:
        boards = [row for row in rows if isinstance(row.message, BoardDue)]
        waiting = [row for row in rows if row not in boards]
        try:
            while waiting:
                await self._tell(game, waiting[0], wish)
                del waiting[0]
            if boards or (wish and (wish.redraw or wish.anew)):
                await self._show_board(game, boards, wish)
                # An interaction's answer gets through without any permission.
                if not (wish and access.missing_for(wish.reply.interaction)):
                    await self._tables.set_shut_out(game, shut_out=False)
        except UNREACHABLE as error:
            await self._give_way(game, error, waiting, boards)
            return False
        return True

    async def _give_way(
        self, game: Game, error: Exception, waiting: list[Owed], boards: list[Owed]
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

    async def _tell(self, game: Game, row: Owed, wish: Wish | None) -> None:
        if isinstance(row.message, NoticeDue | MotionDue):
            if post := notices.notice(game, row.message, self._tables.now()):
                await self._send(game, await self._considerate(post), row)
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
        dues = [(row, row.message) for row in rows if isinstance(row.message, BoardDue)]
        turn = game.view().turn if game.awaited() else None
        called = next((row for row, due in dues if turn and due.ping_turn == turn), None)
        ping = game.pinged_turn != turn and bool(called or _is_unanswered(game))
        anew = ping or any(due.anew for _, due in dues) or bool(wish and wish.anew)
        post = await board.live(self._tables, game, wish.choice if wish else NO_CHOICE, ping=ping)
        if not anew and await self._edit_board(
            game, replace(post, ping=_pinged_by_board(game)), wish
        ):
            if rows:
                await self._outbox.strike_off(rows)
            return
        post = await self._considerate(post)
        # A ping that seemed to fail may have arrived. Only its nonce keeps it from coming twice.
        retried = called if ping and called and called.failures else None
        message_id = await wish.reply.try_in_public(post) if wish and not retried else None
        if message_id is None:
            message_id = await self._send(
                game, post, called if ping and called else next(reversed(rows), None)
            )
        if retried and retried != rows[-1]:
            await self._channel(game).get_partial_message(message_id).edit(**post.for_editing())
        await self._outbox.board_is(game.id, message_id, rows, pinged=turn if ping else None)
        if message_id != game.board_message_id:
            await self._retire_board(game, wish)

    async def _retire_board(self, game: Game, wish: Wish | None) -> None:
        """Deleting the board that carries an unanswered ping would take the ping with it."""
        user_id, wait = _pinged_by_board(game), game.table.wait
        is_here = wish and wish.reply.interaction.user.id == user_id
        if user_id is None or is_here or (wait and wait.reminded):
            await self._delete(game, game.board_message_id)
            return
        with suppress(*UNREACHABLE):
            stub = replace(line(f"{your_turn(user_id)} {BOARD_IS_BELOW}"), ping=user_id)
            await self._edit_board(game, stub, None)

    async def _considerate(self, post: Post) -> Post:
        people = {user: await self._tables.preferences.of_person(user) for user in post.pinged}
        willing = [user for user in people if people[user].notify is not Notify.NONE]
        asleep = any(people[user].quiet_around(self._tables.now()) for user in willing)
        return replace(post, ping=None, ping_too=willing, silent=asleep)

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
