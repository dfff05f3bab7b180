"""One visit to a game's channel: its news, its ping, its live board, and what to clear away."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, replace

import discord

from bot.chat.messages.controls import NO_CHOICE, Choice
from bot.chat.messages.post import Post
from bot.chat.screens import board, notices
from bot.chat.sending import access, duplicates
from bot.chat.sending.channel_calls import ChannelCalls
from bot.chat.sending.reply import UNREACHABLE, Reply
from bot.tables.model.messages import BoardDue, LeftoverDue, MotionDue, News, NoticeDue, Owed
from bot.tables.model.preferences import Notify
from bot.tables.rules import alerts
from bot.tables.tables import Tables
from bot.tables.view import TableView
from bot.words import delivery as words
from maps.moved_modules import renamed_arguments

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Wish:
    """What the person behind a delivery wants to see, beside what is owed."""

    reply: Reply
    choice: Choice = NO_CHOICE
    redraw: bool = False
    anew: bool = False


def _is_unanswered(game: TableView) -> bool:
    wait = game.table.wait
    return bool(wait and wait.ping_in_channel and not wait.answered)


class Delivery:
    """Rows leave `news`, `boards` and `leftovers` as they are paid."""

    @renamed_arguments(road="calls")
    def __init__(
        self,
        tables: Tables,
        calls: ChannelCalls,
        game: TableView,
        rows: list[Owed],
        wish: Wish | None,
    ) -> None:
        self._tables, self._outbox = tables, tables.outbox
        self._calls, self._game, self._wish = calls, game, wish
        self._board_id, self._ping_id = game.board_message_id, game.ping_message_id
        self._pinged_turn = game.pinged_turn
        self._sent_before: list[discord.Message] = []
        self._summarised_by: discord.Interaction | None = None
        """The interaction whose token has just made a summary of the board."""
        self.boards = [row for row in rows if isinstance(row.message, BoardDue)]
        self.leftovers = [row for row in rows if isinstance(row.message, LeftoverDue)]
        self.news = [row for row in rows if row not in self.boards + self.leftovers]

    async def bring_up_to_date(self) -> bool:
        """Whether that showed a board."""
        wish = self._wish
        if doubted := list(filter(self._outbox.is_in_doubt, self.news + self.boards)):
            self._sent_before = await self._calls.own_since(min(row.owed_at for row in doubted))
        is_owed = bool(self.boards)
        await self._take_stock()
        while self.news:
            await self._tell(self.news[0])
            del self.news[0]
        if self.boards or (wish and (wish.redraw or wish.anew)):
            await self._show_board(anew=await self._ping())
            return True
        return is_owed

    async def clear_away(self) -> None:
        """A failure stops no clock: a board that stays behind has its stale buttons refused."""
        if self._ping_id and self._pinged_turn != self._turn():
            await self._ping_is(self._pinged_turn, None)
        for row in self.leftovers:
            try:
                if isinstance(row.message, LeftoverDue):
                    await self._calls.delete(row.message.message_id)
            except UNREACHABLE as error:
                log.warning("game %d: could not delete an old message: %s", self._game.id, error)
                await self._outbox.retry_later([row], self._tables.now())
            else:
                await self._outbox.strike_off([row])

    async def _take_stock(self) -> None:
        """Finds the boards that reached the channel without the database hearing of it."""
        game, interaction = self._game, self._wish.reply.interaction if self._wish else None
        tapped = interaction.message if interaction else None
        for message in [*self._sent_before, *filter(None, [tapped])]:
            await self._adopt(message)
        live = self._board_id
        # A tap from before the live board was posted may be on what has become a summary since.
        if not (interaction and tapped and live and tapped.id != live and interaction.id > live):
            return
        if duplicates.is_board_of(tapped, game.id):
            stray = LeftoverDue(message_id=tapped.id)
            self.leftovers.append(await self._outbox.owe(game.id, stray, self._tables.now()))

    async def _adopt(self, message: discord.Message) -> None:
        last = next((row for row in self.boards if duplicates.bears(message, row)), None)
        if last:
            paid = [row for row in self.boards if row.id <= last.id]
            await self._board_is(message.id, paid, duplicates.pinged_turn(message))

    async def _tell(self, row: Owed) -> None:
        game = self._game
        if isinstance(row.message, NoticeDue | MotionDue):
            if post := notices.notice(game, row.message, self._tables.now()):
                await self._send_notice(post, row)
            await self._outbox.strike_off([row])
            return
        # A summary takes the old board's place, so a finished turn leaves just that behind.
        post = await notices.summary(self._tables, game, row.message)
        if not duplicates.find(self._sent_before, row, post) and await self._edit_board(post):
            if self._calls.tokens and self._board_id:
                self._summarised_by = self._calls.tokens.of(self._board_id)
                self._calls.tokens.forget(self._board_id)
            self._board_id = None
        else:
            await self._send_once(post, row)
        await self._board_is(None, [row])

    async def _send_once(self, post: Post, row: Owed) -> None:
        if not (self._outbox.is_in_doubt(row) and duplicates.find(self._sent_before, row, post)):
            self._outbox.note_try(row)
            await self._calls.send(duplicates.marked(post, row), await self._outbox.nonce(row))

    async def _send_notice(self, post: Post, row: Owed) -> None:
        due = row.message
        has_dm = isinstance(due, NoticeDue) and due.news in alerts.PERSONAL
        addressed = await self._considerate(
            post, has_dm=has_dm and not getattr(due, "despite_choice", False)
        )
        # The result is there for all to see, so this one is nothing but a ping.
        if addressed.pinged or getattr(due, "news", None) is not News.ENDED:
            await self._send_once(addressed.plain() if post.pinged else addressed, row)

    def _turn(self) -> int | None:
        """The turn for which the table waits on a person."""
        wait = self._game.table.wait
        return wait.turn if wait and self._game.is_open else None

    async def _ping(self) -> bool:
        """Sends the turn's ping, if that is still to do. Returns whether it was."""
        game, turn = self._game, self._turn()
        called = [row for row in self.boards if getattr(row.message, "ping_turn", None) == turn]
        if turn is None or self._pinged_turn == turn or not (called or _is_unanswered(game)):
            return False
        row, call = (called or await self._owed_boards())[0], words.turn_ping(game)

        def is_it(message: discord.Message) -> bool:
            return message.content.startswith(call) and message.id != self._ping_id

        message_id = next((each.id for each in self._sent_before if is_it(each)), None)
        if message_id is None:
            said = f"{call} {words.deadline(game, self._tables.now())}".strip()
            post = await self._considerate(Post(said, ping=game.awaited()))
            self._outbox.note_try(row)
            message_id = await self._follow_up(post, row, is_it)
            if message_id is None:
                nonce = f"{await self._outbox.nonce(row)}p"
                message_id = (await self._calls.send(post, nonce)).id
        await self._ping_is(turn, message_id)
        return True

    async def _ping_is(self, turn: int | None, message_id: int | None) -> None:
        old = self._ping_id if self._ping_id != message_id else None
        leftover = await self._outbox.ping_is(
            self._game.id, turn, message_id, leftover=old, now=self._tables.now()
        )
        self._pinged_turn, self._ping_id = turn, message_id
        self.leftovers += filter(None, [leftover])

    async def _show_board(self, *, anew: bool) -> None:
        wish = self._wish
        anew |= any(getattr(row.message, "anew", False) for row in self.boards)
        post = await board.live(self._tables, self._game, wish.choice if wish else NO_CHOICE)
        if anew or (wish and wish.anew) or not await self._edit_board(post):
            await self._post_board(post)
        elif self.boards:
            await self._outbox.strike_off(self.boards)
            self.boards = []

    async def _owed_boards(self) -> list[Owed]:
        """Only a board that is owed is looked for after a crash."""
        if not self.boards:
            due, now = BoardDue(anew=True), self._tables.now()
            self.boards = [await self._outbox.owe(self._game.id, due, now)]
        return self.boards

    async def _post_board(self, post: Post) -> None:
        last = (await self._owed_boards())[-1]
        post = duplicates.marked(post, last)
        self._outbox.note_try(last)
        message_id = await self._answer(post) or await self._follow_up(
            post, self.boards[0], lambda message: duplicates.bears(message, last)
        )
        if message_id is None:
            message = await self._calls.send(post, await self._outbox.nonce(self.boards[0]))
            message_id = message.id
            if not duplicates.bears(message, last):
                # The nonce has brought back what an earlier try sent.
                await self._calls.edit(message_id, post)
        await self._board_is(message_id, self.boards)

    async def _follow_up(
        self, post: Post, row: Owed, is_it: Callable[[discord.Message], bool]
    ) -> int | None:
        """The message's id, if it could go out below the summary, outside the rate limit.

        It has no nonce, so it goes only where the history can tell whether it arrived.
        """
        asked = self._summarised_by
        if asked is None or self._outbox.is_in_doubt(row) or access.missing_for(asked):
            return None
        if not asked.app_permissions.read_message_history:
            return None
        try:
            return await self._calls.follow_up(asked, post)
        except UNREACHABLE as error:
            log.warning("game %d: could not post a follow-up: %s", self._game.id, error)
            self._summarised_by = None
        found = filter(is_it, await self._calls.own_since(row.owed_at))
        return next((each.id for each in found), None)

    async def _answer(self, post: Post) -> int | None:
        """The board's id, if it could be posted as the answer to a command."""
        if self._wish is None:
            return None
        reply, last = self._wish.reply, self.boards[-1]
        was_in_doubt = reply.is_in_doubt
        message_id = await reply.try_in_public(post)
        if message_id is not None and self._calls.tokens:
            self._calls.tokens.keep(message_id, reply.interaction)
        elif reply.is_in_doubt and not was_in_doubt:
            arrived = duplicates.find(await self._calls.own_since(last.owed_at), last, post)
            return arrived.id if arrived else None
        return message_id

    async def _edit_board(self, post: Post) -> bool:
        """False if the board has to be posted anew instead."""
        message_id, reply = self._board_id, self._wish.reply if self._wish else None
        if message_id is None:
            return False
        is_done = reply is not None and await reply.try_in_place(message_id, post)
        if reply and self._calls.tokens and reply.tapped_id == message_id and reply.holds_tapped:
            self._calls.tokens.keep(message_id, reply.interaction)
        return is_done or await self._calls.edit(message_id, post)

    async def _board_is(
        self, message_id: int | None, paid: list[Owed], pinged: int | None = None
    ) -> None:
        game = self._game
        old = self._board_id if self._board_id != message_id else None
        leftover = await self._outbox.board_is(
            game.id, message_id, paid, pinged, leftover=old, now=self._tables.now()
        )
        self.leftovers += filter(None, [leftover])
        self.boards = [row for row in self.boards if row not in paid]
        self._board_id = message_id
        self._pinged_turn = pinged or self._pinged_turn

    async def _considerate(self, post: Post, *, has_dm: bool = False) -> Post:
        """Pings only those who want it. If it `has_dm` too, some will have chosen that instead."""
        people = {user: await self._tables.preferences.of_person(user) for user in post.pinged}
        willing = [
            user
            for user, person in people.items()
            if (person.in_channel if has_dm else person.notify is not Notify.NONE)
        ]
        asleep = any(people[user].quiet_around(self._tables.now()) for user in willing)
        return replace(post, ping=None, ping_too=willing, silent=asleep)
