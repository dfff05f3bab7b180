"""The context that a handler gets for one interaction, and the answers to its errors."""

import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractContextManager, asynccontextmanager, suppress
from dataclasses import replace
from typing import Any, Protocol, cast

import aiohttp
import discord
from discord import app_commands

from bot.chat.messages.controls import NO_CHOICE, Choice, Control, Verb
from bot.chat.messages.post import Post
from bot.chat.messages.widgets import line, panel, row, text
from bot.chat.receiving.in_flight import InFlight
from bot.chat.screens import absences, board, close_up
from bot.chat.sending import access, duplicates
from bot.chat.sending.courier import Courier
from bot.chat.sending.cup_runner import CupRunner
from bot.chat.sending.delivery import BoardRequest
from bot.chat.sending.reply import UNREACHABLE, Reply
from bot.cups.cups import Cups
from bot.cups.objections import CupObjection
from bot.tables.concurrency import metrics
from bot.tables.model.objections import Objection
from bot.tables.model.table import Caller
from bot.tables.rules import renaming
from bot.tables.rules.moves import ANY_TIME, Stamp
from bot.tables.storage.database import Database, NotSaved
from bot.tables.storage.store import Unreadable
from bot.tables.tables import Request, Tables
from bot.tables.view import TableView
from bot.words import board as board_words
from bot.words import delivery, languages, refusals
from bot.words.input_reasons import InputReason
from bot.words.plain import display_name
from engine.refusal import Refusal

log = logging.getLogger(__name__)


class Services(Protocol):
    """What the client offers to the handlers."""

    database: Database
    tables: Tables
    courier: Courier
    cups: Cups
    cup_runner: CupRunner
    in_flight: InFlight
    has_activity: bool
    desk: InFlight
    """The released name of `in_flight`."""


def services_of(interaction: discord.Interaction) -> Services:
    return cast("Services", interaction.client)


class Shown(Exception):
    """Raised to refuse a request with a panel instead of a sentence."""

    def __init__(self, post: Post) -> None:
        super().__init__()
        self.post = post


class Context:
    """One interaction: who sent it, which game it is about, and how to answer it."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        self.tables = services_of(interaction).tables
        self.reply = Reply(interaction)
        self.caller = Caller(
            user_id=interaction.user.id,
            name=display_name(interaction.user.display_name),
            request_id=interaction.id,
            moderator=interaction.permissions.manage_channels,
        )
        self.control: Control | None = None
        """The control that was tapped, if it was a tap."""
        self.choice = NO_CHOICE
        self.fields: dict[str, str] = {}
        """The values of a submitted form, by field name."""
        self._game: TableView | None = None
        self._committed = False

    def __str__(self) -> str:
        """For the log."""
        command, game = self.interaction.command, self._game
        what = self.control.verb if self.control else f"/{command.name}" if command else "a tap"
        where = f"game {game.id}, move {game.table.revision}" if game else "no game"
        return f"{what} in channel {self.interaction.channel_id} ({where})"

    @property
    def stamp(self) -> Stamp:
        return self.control.stamp if self.control else ANY_TIME

    @property
    def guild_id(self) -> int:
        if self.interaction.guild_id is None:
            raise Refusal(InputReason.NOT_IN_SERVER)
        return self.interaction.guild_id

    async def game_if_any(self) -> TableView | None:
        """The tapped control's game, or else the channel's latest. Read once, then cached."""
        if self._game is None and self.interaction.channel_id is not None:
            tables, user_id = self.tables, self.caller.user_id
            game = await (
                tables.view(self.control.game_id, user_id)
                if self.control
                else tables.view_in(self.interaction.channel_id, user_id)
            )
            self._game = game if game and game.channel_id == self.interaction.channel_id else None
            if self._game:
                languages.understand(self._game.table.language)
            await self._refresh_name()
        return self._game

    async def speaking_in_public(self) -> AbstractContextManager[None]:
        """For what the channel sees outside a game. All else here is in the caller's language."""
        preferences = self.tables.preferences
        return languages.speaking(await preferences.language_in(self.guild_id, self.caller.user_id))

    def forget_game(self) -> None:
        """Drops the cached game, so that it is read again."""
        self._game = None

    async def _refresh_name(self) -> None:
        """Stores the caller's new nickname, which Discord reports only with an interaction."""
        game, caller = self._game, self.caller
        if game and renaming.is_outdated(game, caller.user_id, caller.name):
            with suppress(NotSaved):
                await self.tables.rename(game.guild_id, caller.user_id, caller.name)
                self._game = await self.tables.view(game.id, caller.user_id)

    async def game(self) -> TableView:
        game = await self.game_if_any()
        if game is None:
            cups = services_of(self.interaction).cups
            if await cups.store.is_open_in(self.interaction.channel_id or 0):
                raise Refusal(CupObjection.CUP_INSTEAD)
            raise Refusal(
                Objection.NO_GAME if self.interaction.guild_id else InputReason.NOT_IN_SERVER
            )
        return game

    async def played_game(self) -> TableView:
        """The current game or, if that is still a lobby, the channel's last started one."""
        game = await self.game()
        if game.has_started:
            return game
        return await self.tables.view_in(game.channel_id, game.viewer, started=True) or game

    async def commit(self, request: Request) -> TableView:
        """Applies and stores a request. Sends nothing: call `show`, `conclude` or `tell` next."""
        game = await self.game()
        self._game = await self.tables.submit(game.id, self.caller, request, seen=game)
        self._committed = True
        return self._game

    async def request(self, request: Request) -> None:
        await self.show(await self.commit(request))

    async def show(self, game: TableView, *, redraw: bool = False) -> None:
        """Updates the channel's board, and the caller's private board if they are using it."""
        # Anyone can read the options of a command that is answered in the channel.
        if self.control is None and self.plays_in_fog(game):
            self.choice = Choice(close_up=True)
        if self.choice.close_up:
            # The change is stored, so update the channel even if the private board fails.
            with suppress(*UNREACHABLE):
                await self.show_close_up(game)
            request = BoardRequest(self.reply)
        else:
            request = BoardRequest(
                self.reply, self.choice, redraw=redraw, anew=self.control is None
            )
        shown = await services_of(self.interaction).courier.deliver(game.id, request, game)
        if missing := access.missing_for(self.interaction):
            note = refusals.shut_out(missing)
        elif shown:
            return
        elif await access.is_outside_thread(self.interaction):
            note = refusals.explain(Refusal(InputReason.NOT_IN_THREAD), None)
        else:
            note = board_words.SAVED_BUT_NOT_SHOWN if self.control else delivery.ONLY_FOR_YOU
        if shown or self.control or self.choice.close_up:
            await self.reply.privately(Post(note))
        else:
            # An answer needs no channel permission, so `/map` can always show a board.
            post = await board.live(self.tables, game)
            await self.reply.privately(replace(post, items=[*post.items, text(note)]))

    def plays_in_fog(self, game: TableView) -> bool:
        return game.is_fogged and self.caller.user_id in game.people()

    async def conclude(self, game: TableView, outcome: Post) -> None:
        """Replaces the tapped private panel with `outcome`, then updates the channel."""
        with suppress(*UNREACHABLE):
            await self.reply.in_place(outcome)
        await self.show(game)

    async def tell(self, game: TableView, outcome: Post) -> None:
        """Answers in private, then sends the channel only the messages already queued."""
        with suppress(*UNREACHABLE):
            await self.reply.panel(outcome)
        await services_of(self.interaction).courier.deliver(game.id, BoardRequest(self.reply))

    async def open_from_menu(self, post: Post) -> None:
        await self.reply.privately(post)

    async def show_close_up(self, game: TableView, note: str = "") -> None:
        post = await close_up.board(self.tables, game, self.caller.user_id, self.choice, note)
        await self.reply.panel(post)

    async def _replace_lost_board(self) -> None:
        tapped = self.interaction.message
        if tapped and self.control and duplicates.is_board_of(tapped, self.control.game_id):
            with await self.speaking_in_public():
                await self.reply.in_place(line(delivery.LOST_BOARD))

    async def refuse(self, refusal: Refusal) -> None:
        """Tells the caller in private why their request was refused."""
        if refusal.reason is Objection.REPEATED:
            self.reply.leave_alone()
            return
        metrics.REFUSALS.labels(refusal.reason).inc()
        if isinstance(refusal, NotSaved | Unreadable):
            if isinstance(refusal, NotSaved):
                log.error("%s: the database failed: %s", self, refusal)
            kept = self._committed and isinstance(refusal, NotSaved)
            said = board_words.SAVED_BUT_NOT_SHOWN if kept else refusals.explain(refusal, None)
            await self.reply.privately(Post(said))
            return
        if refusal.reason is Objection.LOST_IN_RESTORE:
            await self._replace_lost_board()
        game = self._game and await self.tables.view(self._game.id, self.caller.user_id)
        view = game.view(self.caller.user_id) if game and game.has_started else None
        reason = refusals.explain(refusal, view)
        if game and refusal.reason is Objection.STOOD_IN:
            await self.reply.privately(panel(text(reason), *row(absences.back_button(game))))
            return
        if game and view and self.choice.close_up and self.reply.tapped_in_private:
            await self.show_close_up(game, note=reason)
            return
        await self.reply.privately(Post(reason))
        # The live board is outdated if its last edit failed, so redraw it.
        if (
            game
            and refusal.reason is Objection.STALE
            and game.board_message_id == self.reply.tapped_id
        ):
            await self.show(game, redraw=True)


@asynccontextmanager
async def answering(interaction: discord.Interaction) -> AsyncIterator[Context]:
    """Wraps a handler: defers if it is slow, and answers its refusals and errors."""
    context = Context(interaction)
    watchdog = context.reply.defer_later()
    try:
        try:
            with metrics.ANSWER_SECONDS.time():
                yield context
        except Refusal as refusal:
            await context.refuse(refusal)
        except Shown as refusal:
            await context.reply.panel(refusal.post)
        await context.reply.finish()
    except (discord.HTTPException, aiohttp.ClientError) as error:
        log.warning("could not answer %s: %s", context, error)
    except Exception:
        log.exception("%s failed", context)
        with suppress(*UNREACHABLE):
            await context.reply.privately(Post(refusals.FAULT))
    finally:
        watchdog.cancel()
        # The interaction may be cached for its token. Keeping a board's hundred components with it
        # would lengthen the garbage collector's pauses, which stall every game.
        interaction.message = None


TapHandler = Callable[[Context, str], Awaitable[None]]
"""Gets the option picked in a menu, the text typed in a form, or else the button's argument."""
Taps = dict[Verb, TapHandler]
Commands = tuple[app_commands.Command[Any, ..., None] | app_commands.Group, ...]
