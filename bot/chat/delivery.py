"""One visit to a game's channel: its news, its one live board, and the boards to clear away."""

import logging
from dataclasses import dataclass, replace

import discord

from bot.chat import marks
from bot.chat.controls import NO_CHOICE, Choice
from bot.chat.post import Post
from bot.chat.reply import UNREACHABLE, Reply
from bot.chat.road import Road
from bot.chat.screens import board, notices
from bot.chat.screens.widgets import line
from bot.chat.words.clocks import BOARD_IS_BELOW, your_turn
from bot.tables.game import Game
from bot.tables.owed import BoardDue, LeftoverDue, MotionDue, NoticeDue, Owed
from bot.tables.preferences import Notify
from bot.tables.tables import Tables

log = logging.getLogger(__name__)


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


def _pinged_by(game: Game, message_id: int | None) -> int | None:
    """The user whose unanswered ping that message carries."""
    carries = game.ping_message_id == message_id
    if carries and _is_unanswered(game) and game.pinged_turn == game.view().turn:
        return game.awaited()
    return None


class Delivery:
    """Rows leave `news`, `boards` and `leftovers` as they are paid."""

    def __init__(
        self, tables: Tables, road: Road, game: Game, rows: list[Owed], wish: Wish | None
    ) -> None:
        self._tables, self._outbox = tables, tables.outbox
        self._road, self._game, self._wish = road, game, wish
        self._sent_before: list[discord.Message] = []
        self.boards = [row for row in rows if isinstance(row.message, BoardDue)]
        self.leftovers = [row for row in rows if isinstance(row.message, LeftoverDue)]
        self.news = [row for row in rows if row not in self.boards + self.leftovers]

    async def bring_up_to_date(self) -> bool:
        """Whether that showed a board."""
        wish = self._wish
        if doubted := list(filter(self._outbox.is_in_doubt, self.news + self.boards)):
            self._sent_before = await self._road.own_since(min(row.owed_at for row in doubted))
        is_owed = bool(self.boards)
        await self._take_stock()
        while self.news:
            await self._tell(self.news[0])
            del self.news[0]
        if self.boards or (wish and (wish.redraw or wish.anew)):
            await self._show_board()
            return True
        return is_owed

    async def clear_away(self) -> None:
        """A failure stops no clock: a board that stays behind has its stale buttons refused."""
        for row in self.leftovers:
            try:
                if isinstance(row.message, LeftoverDue):
                    await self._retire(row.message.message_id)
            except UNREACHABLE as error:
                log.warning("game %d: could not remove an old board: %s", self._game.id, error)
                await self._outbox.retry_later([row], self._tables.now())
            else:
                await self._outbox.strike_off([row])

    async def _take_stock(self) -> None:
        """Finds the boards that reached the channel without the database hearing of it."""
        game, interaction = self._game, self._wish.reply.interaction if self._wish else None
        tapped = interaction.message if interaction else None
        for message in [*self._sent_before, *filter(None, [tapped])]:
            await self._adopt(message)
        live = game.board_message_id
        # A tap from before the live board was posted may be on what has become a summary since.
        if not (interaction and tapped and live and tapped.id != live and interaction.id > live):
            return
        if marks.is_board_of(tapped, game.id):
            stray = LeftoverDue(message_id=tapped.id)
            self.leftovers.append(await self._outbox.owe(game.id, stray, self._tables.now()))

    async def _adopt(self, message: discord.Message) -> None:
        last = next((row for row in self.boards if marks.bears(message, row)), None)
        if last:
            paid = [row for row in self.boards if row.id <= last.id]
            await self._board_is(message.id, paid, marks.pinged_turn(message))

    async def _tell(self, row: Owed) -> None:
        game = self._game
        if isinstance(row.message, NoticeDue | MotionDue):
            if post := notices.notice(game, row.message, self._tables.now()):
                await self._send_once(await self._considerate(post), row)
            await self._outbox.strike_off([row])
            return
        # A summary takes the old board's place, so a finished turn leaves just that behind.
        post = await notices.summary(self._tables, game, row.message)
        if not marks.find(self._sent_before, row, post) and await self._edit_board(post):
            if self._road.tokens and game.board_message_id:
                self._road.tokens.forget(game.board_message_id)
            game.board_message_id = None
        else:
            await self._send_once(post, row)
        await self._board_is(None, [row])

    async def _send_once(self, post: Post, row: Owed) -> None:
        if not (self._outbox.is_in_doubt(row) and marks.find(self._sent_before, row, post)):
            self._outbox.note_try(row)
            await self._road.send(marks.marked(post, row), await self._outbox.nonce(row))

    async def _show_board(self) -> None:
        game, wish = self._game, self._wish
        dues = [(row, row.message) for row in self.boards if isinstance(row.message, BoardDue)]
        turn = game.view().turn if game.awaited() else None
        called = next((row for row, due in dues if turn and due.ping_turn == turn), None)
        ping = game.pinged_turn != turn and bool(called or _is_unanswered(game))
        anew = ping or any(due.anew for _, due in dues) or bool(wish and wish.anew)
        post = await board.live(self._tables, game, wish.choice if wish else NO_CHOICE, ping=ping)
        if anew or not await self._edit_board(
            replace(post, ping=_pinged_by(game, game.board_message_id))
        ):
            await self._post_board(post, turn if ping else None, called if ping else None)
        elif self.boards:
            await self._outbox.strike_off(self.boards)
            self.boards = []

    async def _post_board(self, post: Post, pinged: int | None, called: Owed | None) -> None:
        outbox = self._outbox
        if not self.boards:
            # Only a board that is owed is looked for after a crash.
            self.boards = [await outbox.owe(self._game.id, BoardDue(anew=True), self._tables.now())]
        last = self.boards[-1]
        post = marks.marked(await self._considerate(post), last, pinged)
        outbox.note_try(last)
        # Without the history, only its nonce keeps a ping from coming twice. An answer has none.
        message_id = None if called and outbox.is_in_doubt(called) else await self._answer(post)
        if message_id is None:
            message = await self._road.send(post, await outbox.nonce(called or self.boards[0]))
            message_id = message.id
            if not marks.bears(message, last):
                # The nonce has brought back what an earlier try sent.
                await self._road.edit(message_id, post)
        await self._board_is(message_id, self.boards, pinged)

    async def _answer(self, post: Post) -> int | None:
        """The board's id, if it could be posted as the answer to a command."""
        if self._wish is None:
            return None
        reply, last = self._wish.reply, self.boards[-1]
        was_in_doubt = reply.is_in_doubt
        message_id = await reply.try_in_public(post)
        if message_id is not None and self._road.tokens:
            self._road.tokens.keep(message_id, reply.interaction)
        elif reply.is_in_doubt and not was_in_doubt:
            arrived = marks.find(await self._road.own_since(last.owed_at), last, post)
            return arrived.id if arrived else None
        return message_id

    async def _edit_board(self, post: Post) -> bool:
        """False if the board has to be posted anew instead."""
        message_id, reply = self._game.board_message_id, self._wish.reply if self._wish else None
        if message_id is None:
            return False
        is_done = reply is not None and await reply.try_in_place(message_id, post)
        if reply and self._road.tokens and reply.tapped_id == message_id and reply.holds_tapped:
            self._road.tokens.keep(message_id, reply.interaction)
        return is_done or await self._road.edit(message_id, post)

    async def _board_is(
        self, message_id: int | None, paid: list[Owed], pinged: int | None = None
    ) -> None:
        game = self._game
        old = game.board_message_id if game.board_message_id != message_id else None
        leftover = await self._outbox.board_is(
            game.id, message_id, paid, pinged, leftover=old, now=self._tables.now()
        )
        self.leftovers += filter(None, [leftover])
        self.boards = [row for row in self.boards if row not in paid]
        game.board_message_id = message_id
        if pinged is not None:
            game.pinged_turn, game.ping_message_id = pinged, message_id

    async def _retire(self, message_id: int) -> None:
        """Deleting the board that carries an unanswered ping would take the ping with it."""
        user_id, wait = _pinged_by(self._game, message_id), self._game.table.wait
        is_here = self._wish and self._wish.reply.interaction.user.id == user_id
        if user_id is not None and not is_here and not (wait and wait.reminded):
            stub = replace(line(f"{your_turn(user_id)} {BOARD_IS_BELOW}"), ping=user_id)
            if await self._road.edit(message_id, stub):
                return
        await self._road.delete(message_id)

    async def _considerate(self, post: Post) -> Post:
        people = {user: await self._tables.preferences.of_person(user) for user in post.pinged}
        willing = [user for user in people if people[user].notify is not Notify.NONE]
        asleep = any(people[user].quiet_around(self._tables.now()) for user in willing)
        return replace(post, ping=None, ping_too=willing, silent=asleep)
