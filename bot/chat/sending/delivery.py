"""Updates a game's channel: sends its notices, ping and board, then deletes old messages."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import discord

from bot.chat.messages.controls import NO_CHOICE, Choice
from bot.chat.messages.post import Post
from bot.chat.screens import board, notices
from bot.chat.sending import access, duplicates
from bot.chat.sending.channel_calls import ChannelCalls
from bot.chat.sending.reply import UNREACHABLE, Reply
from bot.tables.model.messages import (
    BoardDue,
    LeftoverDue,
    MotionDue,
    News,
    NoticeDue,
    OpeningDue,
    Owed,
    SummaryDue,
)
from bot.tables.model.preferences import Notify
from bot.tables.rules import alerts
from bot.tables.tables import Tables
from bot.tables.view import TableView
from bot.words import delivery as words
from bot.words.clocks import offer_of_cpu
from bot.words.plain import joined
from maps.moved_modules import renamed_arguments

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class BoardRequest:
    """The interaction that caused a delivery, and how its user wants the board shown."""

    reply: Reply
    choice: Choice = NO_CHOICE
    redraw: bool = False
    anew: bool = False


def _is_unanswered(game: TableView) -> bool:
    wait = game.table.wait
    return bool(wait and wait.ping_in_channel and not wait.answered)


class Delivery:
    """One update of a channel. Rows leave `news` and `boards` as they are sent."""

    @renamed_arguments(road="calls")
    def __init__(
        self,
        tables: Tables,
        calls: ChannelCalls,
        game: TableView,
        rows: list[Owed],
        wish: BoardRequest | None,
    ) -> None:
        self._tables, self._outbox = tables, tables.outbox
        self._calls, self._game, self._request = calls, game, wish
        self._board_id, self._ping_id = game.board_message_id, game.ping_message_id
        self._pinged_turn = game.pinged_turn
        self._sent_before: list[discord.Message] = []
        self._summarised_by: discord.Interaction | None = None
        """The interaction whose token has just edited the board into a summary."""
        self._recording: asyncio.Task[None] | None = None
        self.boards = [row for row in rows if isinstance(row.message, BoardDue)]
        self.leftovers = [row for row in rows if isinstance(row.message, LeftoverDue)]
        self.news = [row for row in rows if row not in self.boards + self.leftovers]

    async def bring_up_to_date(self) -> bool:
        """Sends the notices, the ping and the board. Returns whether a board was shown."""
        request = self._request
        if maybe_sent := list(filter(self._outbox.is_in_doubt, self.news + self.boards)):
            self._sent_before = await self._calls.own_since(min(row.owed_at for row in maybe_sent))
        had_boards = bool(self.boards)
        await self._find_unrecorded_boards()
        if had_boards and not self.boards and (ping_id := self._ping_sent_before()):
            await self._record_ping(self._turn(), ping_id)
        shows_board = bool(self.boards or (request and (request.redraw or request.anew)))
        # A turn's end is the slowest move, so its board is drawn while the summary is sent.
        drawing = asyncio.create_task(self._draw()) if shows_board and self.news else None
        try:
            while self.news:
                await self._send_news(self.news[0])
                del self.news[0]
            if shows_board:
                anew = await self._ping()
                await self._show_board(await (drawing or self._draw()), anew=anew)
        finally:
            if drawing:
                drawing.cancel()
            await self._finish_recording()
        return shows_board or had_boards

    async def _draw(self) -> Post:
        choice = self._request.choice if self._request else NO_CHOICE
        return await board.live(self._tables, self._game, choice)

    async def _record_meanwhile(self, record: Callable[[], Coroutine[Any, Any, None]]) -> None:
        """The next message does not wait for this write, but the next record does."""
        await self._finish_recording()
        self._recording = asyncio.create_task(record())

    async def _finish_recording(self) -> None:
        recording, self._recording = self._recording, None
        if recording:
            await recording

    async def clear_away(self) -> None:
        """Deletes old pings and boards. A failure stops no clock: stale buttons are refused."""
        if self._ping_id and self._pinged_turn != self._turn():
            await self._record_ping(self._pinged_turn, None)
        for row in self.leftovers:
            try:
                if isinstance(row.message, LeftoverDue):
                    await self._calls.delete(row.message.message_id)
            except UNREACHABLE as error:
                log.warning("game %d: could not delete an old message: %s", self._game.id, error)
                await self._outbox.retry_later([row], self._tables.now())
            else:
                await self._outbox.strike_off([row])

    async def _find_unrecorded_boards(self) -> None:
        """Finds boards that were posted but never recorded in the database."""
        game, interaction = self._game, self._request.reply.interaction if self._request else None
        tapped = interaction.message if interaction else None
        unknown = [tapped] if tapped and tapped.id != self._board_id else []
        for message in [*self._sent_before, *unknown]:
            await self._record_if_queued_board(message)
        live = self._board_id
        # A tap older than the live board may be on a message that is now a summary.
        if not (interaction and tapped and live and tapped.id != live and interaction.id > live):
            return
        if duplicates.is_board_of(tapped, game.id):
            stray = LeftoverDue(message_id=tapped.id)
            self.leftovers.append(await self._outbox.owe(game.id, stray, self._tables.now()))

    async def _record_if_queued_board(self, message: discord.Message) -> None:
        last = next((row for row in self.boards if duplicates.bears(message, row)), None)
        if last is None:
            return
        sent = [row for row in self.boards if row.id <= last.id]
        # A summary went out before this board, in place of the old one, which must stay.
        for row in [row for row in self.news if row.id < last.id]:
            if isinstance(row.message, SummaryDue | OpeningDue):
                self.news.remove(row)
                sent.append(row)
                self._board_id = None
        await self._record_board(message.id, sent, duplicates.pinged_turn(message))

    async def _send_news(self, row: Owed) -> None:
        game = self._game
        if isinstance(row.message, NoticeDue | MotionDue):
            if post := notices.notice(game, row.message, self._tables.now()):
                await self._send_notice(post, row)
            await self._outbox.strike_off([row])
            return
        # The summary replaces the old board, so a finished turn leaves one message.
        post = await notices.summary(self._tables, game, row.message)
        if not duplicates.find(self._sent_before, row, post) and await self._edit_board(post):
            if self._calls.tokens and self._board_id:
                self._summarised_by = self._calls.tokens.of(self._board_id)
                self._calls.tokens.forget(self._board_id)
            self._board_id = None
            await self._record_meanwhile(partial(self._record_board, None, [row]))
        else:
            await self._send_once(post, row)
            await self._finish_recording()
            await self._record_board(None, [row])

    async def _send_once(self, post: Post, row: Owed) -> None:
        if not (self._outbox.is_in_doubt(row) and duplicates.find(self._sent_before, row, post)):
            self._outbox.note_try(row)
            await self._calls.send(duplicates.marked(post, row), await self._outbox.nonce(row))

    async def _send_notice(self, post: Post, row: Owed) -> None:
        due = row.message
        has_dm = isinstance(due, NoticeDue) and due.news in alerts.PERSONAL
        addressed = await self._apply_ping_preferences(
            post, has_dm=has_dm and not getattr(due, "despite_choice", False)
        )
        # The result is already posted, so an ENDED notice is only sent if it pings someone.
        if addressed.pinged or getattr(due, "news", None) is not News.ENDED:
            await self._send_once(addressed.plain() if post.pinged else addressed, row)

    def _turn(self) -> int | None:
        """The number of the turn, if the game is waiting for a person."""
        wait = self._game.table.wait
        return wait.turn if wait and self._game.is_open else None

    async def _ping(self) -> bool:
        """Sends the turn's ping unless it is already out. Returns whether it was still due."""
        game, turn = self._game, self._turn()
        ping_rows = [row for row in self.boards if getattr(row.message, "ping_turn", None) == turn]
        if turn is None or self._pinged_turn == turn or not (ping_rows or _is_unanswered(game)):
            return False
        row = (ping_rows or await self._ensure_board_queued())[0]
        message_id = self._ping_sent_before()
        if message_id is None:
            now = self._tables.now()
            said = joined(words.turn_ping(game), words.deadline(game, now), offer_of_cpu(game, now))
            post = await self._apply_ping_preferences(Post(said, ping=game.awaited()))
            self._outbox.note_try(row)
            message_id = await self._follow_up(post, row, self._is_new_ping)
            if message_id is None:
                nonce = f"{await self._outbox.nonce(row)}p"
                message_id = (await self._calls.send(post, nonce)).id
        await self._record_meanwhile(partial(self._record_ping, turn, message_id))
        return True

    def _ping_sent_before(self) -> int | None:
        """The id of this turn's ping, if it went out and was never recorded."""
        if self._turn() in (None, self._pinged_turn):
            return None
        return next((each.id for each in self._sent_before if self._is_new_ping(each)), None)

    def _is_new_ping(self, message: discord.Message) -> bool:
        opening = words.turn_ping(self._game)
        return duplicates.is_same_ping(message, opening) and message.id != self._ping_id

    async def _record_ping(self, turn: int | None, message_id: int | None) -> None:
        old = self._ping_id if self._ping_id != message_id else None
        leftover = await self._outbox.record_ping(
            self._game.id, turn, message_id, leftover=old, now=self._tables.now()
        )
        self._pinged_turn, self._ping_id = turn, message_id
        self.leftovers += filter(None, [leftover])

    async def _show_board(self, post: Post, *, anew: bool) -> None:
        request = self._request
        anew |= any(getattr(row.message, "anew", False) for row in self.boards)
        if anew or (request and request.anew) or not await self._edit_board(post):
            await self._post_board(post)
        elif self.boards:
            await self._outbox.strike_off(self.boards)
            self.boards = []

    async def _ensure_board_queued(self) -> list[Owed]:
        """Queues a board if none is, since only queued boards are looked for after a crash."""
        if not self.boards:
            due, now = BoardDue(anew=True), self._tables.now()
            self.boards = [await self._outbox.owe(self._game.id, due, now)]
        return self.boards

    async def _post_board(self, post: Post) -> None:
        last = (await self._ensure_board_queued())[-1]
        post = duplicates.marked(post, last)
        self._outbox.note_try(last)
        message_id = await self._answer(post) or await self._follow_up(
            post, self.boards[0], lambda message: duplicates.bears(message, last)
        )
        if message_id is None:
            message = await self._calls.send(post, await self._outbox.nonce(self.boards[0]))
            message_id = message.id
            if not duplicates.bears(message, last):
                # Discord matched the nonce and returned an earlier try's message.
                await self._calls.edit(message_id, post)
        await self._finish_recording()
        await self._record_board(message_id, self.boards)

    async def _follow_up(
        self, post: Post, row: Owed, matches: Callable[[discord.Message], bool]
    ) -> int | None:
        """Posts below the summary, outside the rate limit. Returns the message's id, or None.

        A follow-up has no nonce, so it is used only where the history can show whether it arrived.
        """
        interaction = self._summarised_by
        if interaction is None or self._outbox.is_in_doubt(row) or access.missing_for(interaction):
            return None
        if not interaction.app_permissions.read_message_history:
            return None
        try:
            return await self._calls.follow_up(interaction, post)
        except UNREACHABLE as error:
            log.warning("game %d: could not post a follow-up: %s", self._game.id, error)
            self._summarised_by = None
        found = filter(matches, await self._calls.own_since(row.owed_at))
        return next((each.id for each in found), None)

    async def _answer(self, post: Post) -> int | None:
        """Posts the board as the answer to a command, if possible, and returns its id."""
        if self._request is None:
            return None
        reply, last = self._request.reply, self.boards[-1]
        was_in_doubt = reply.is_in_doubt
        message_id = await reply.try_in_public(post)
        if message_id is not None and self._calls.tokens:
            self._calls.tokens.keep(message_id, reply.interaction)
        elif reply.is_in_doubt and not was_in_doubt:
            arrived = duplicates.find(await self._calls.own_since(last.owed_at), last, post)
            return arrived.id if arrived else None
        return message_id

    async def _edit_board(self, post: Post) -> bool:
        """Returns False if the board cannot be edited and must be posted again."""
        message_id, reply = self._board_id, self._request.reply if self._request else None
        if message_id is None:
            return False
        is_done = reply is not None and await reply.try_in_place(message_id, post)
        if reply and self._calls.tokens and reply.tapped_id == message_id and reply.holds_tapped:
            self._calls.tokens.keep(message_id, reply.interaction)
        return is_done or await self._calls.edit(message_id, post)

    async def _record_board(
        self, message_id: int | None, sent: list[Owed], pinged: int | None = None
    ) -> None:
        game = self._game
        old = self._board_id if self._board_id != message_id else None
        leftover = await self._outbox.board_is(
            game.id, message_id, sent, pinged, leftover=old, now=self._tables.now()
        )
        self.leftovers += filter(None, [leftover])
        self.boards = [row for row in self.boards if row not in sent]
        self._board_id = message_id
        self._pinged_turn = pinged or self._pinged_turn

    async def _apply_ping_preferences(self, post: Post, *, has_dm: bool = False) -> Post:
        """Pings only those who want it. With `has_dm`, leaves out those who chose DMs only."""
        people = {user: await self._tables.preferences_at(self._game, user) for user in post.pinged}
        willing = [
            user
            for user, person in people.items()
            if (person.in_channel if has_dm else person.notify is not Notify.NONE)
        ]
        asleep = any(people[user].quiet_around(self._tables.now()) for user in willing)
        return replace(post, ping=None, ping_too=willing, silent=asleep)
