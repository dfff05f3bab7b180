"""Sends what a game owes, and decides what becomes of a message that cannot be sent."""

import logging

import discord

from bot.chat import access
from bot.chat.delivery import Delivery
from bot.chat.delivery import Wish as Wish
from bot.chat.inbox import Inboxes
from bot.chat.pace import Pace, Spare, Urgency
from bot.chat.reply import UNREACHABLE, error_code
from bot.chat.road import INVALID_MESSAGE, UNKNOWN_CHANNEL, Road
from bot.chat.tokens import Tokens
from bot.tables.game import Game
from bot.tables.locks import Locks
from bot.tables.owed import BoardDue, ByDm, LeftoverDue, News, NoticeDue, Owed
from bot.tables.tables import Tables

log = logging.getLogger(__name__)


def _pings(row: Owed) -> bool:
    match row.message:
        case BoardDue(ping_turn=int()) | NoticeDue(news=News.REMINDER):
            return True
    return False


class Courier:
    def __init__(self, client: discord.Client, tables: Tables) -> None:
        self._client = client
        self._tables = tables
        self._outbox = tables.outbox
        self._pace = Pace()
        self._tokens = Tokens(tables.now)
        self._inboxes = Inboxes(client, tables, self._pace)
        # One delivery per game at a time, so that an older board never lands on a newer one.
        self._locks = Locks()

    async def deliver(self, game_id: int, wish: Wish | None = None) -> bool:
        """Whether the channel is now up to date. What failed is tried again later."""
        lock = self._locks[game_id]
        if wish is None and lock.locked():
            # Queueing up would take the next move's board from the interaction that made it.
            return False
        async with lock:
            try:
                shown, more = await self._round(game_id, wish)
                while more:
                    _, more = await self._round(game_id, None)
            except BaseException:
                self._outbox.doubt_all_tried()
                raise
            return shown

    async def _round(self, game_id: int, wish: Wish | None) -> tuple[bool, bool]:
        """Whether the channel got its messages, and whether refused DMs have left it new ones."""
        game, owed = await self._tables.store.game_and_owed(game_id)
        now = self._tables.now()
        by_dm: dict[int, list[Owed]] = {}
        to_channel = []
        for row in owed:
            if isinstance(row.message, ByDm):
                if row.due_at <= now:
                    by_dm.setdefault(row.message.user_id, []).append(row)
            # Someone's tap shows that the channel works: no need to wait for a retry.
            elif row.due_at <= now or (wish and not isinstance(row.message, LeftoverDue)):
                to_channel.append(row)
        shown, more = await self._to_channel(game, to_channel, wish), False
        for user_id, rows in by_dm.items():
            more |= await self._inboxes.deliver(game, user_id, rows, wish.reply if wish else None)
        return shown, more

    async def _to_channel(self, game: Game, rows: list[Owed], wish: Wish | None) -> bool:
        urgency = Urgency.PING if wish or any(map(_pings, rows)) else Urgency.NEWS
        if wish is None and self._can_be_skipped(game, rows):
            if not self._pace.take_spare(game.guild_id, Spare.CPU_STEP):
                await self._outbox.strike_off(rows)
                return True
            urgency = Urgency.PAID
        delivery = Delivery(self._tables, self._road(game, urgency), game, rows, wish)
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

    def _can_be_skipped(self, game: Game, rows: list[Owed]) -> bool:
        """An edit that would cost a request, and that the CPU's next step will overwrite."""
        return (
            bool(rows)
            and game.cpu_due_at is not None
            and game.board_message_id is not None
            and self._tokens.of(game.board_message_id) is None
            and all(row.message == BoardDue() and not self._outbox.is_in_doubt(row) for row in rows)
        )

    def _road(self, game: Game, urgency: Urgency) -> Road:
        # Partial, because a thread that was archived at start-up is not in the cache.
        channel = self._client.get_partial_messageable(game.channel_id, guild_id=game.guild_id)
        # A token needs no permission either, so it would not show whether they are back.
        tokens = self._tokens if game.table.shut_out_at is None else None
        return Road(self._client, channel, self._pace, game.guild_id, urgency, tokens)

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
