"""Answers one interaction. Discord requires exactly one first answer, within three seconds."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar

import aiohttp
import discord

from bot.chat.library_tuning import update_message
from bot.chat.messages.post import Post
from bot.chat.messages.uploads import or_in_words

log = logging.getLogger(__name__)

DEFER_AFTER_SECONDS = 1.5
UPLOAD_GRACE_SECONDS = 0.8
"""A first answer still uploading this much later is cancelled, in time to defer instead."""
MOST_AGE_SECONDS = 1.0
"""An arriving interaction counts as no older than this, since the host's clock may be wrong."""
LARGEST_FIRST_ANSWER_BYTES = 250_000
UNREACHABLE = (discord.HTTPException, aiohttp.ClientError, OSError)
"""What a call to Discord can fail with. OSError includes time-outs."""
UNKNOWN_INTERACTION = 10062
ALREADY_ACKNOWLEDGED = 40060

T = TypeVar("T")


def error_code(error: Exception) -> int | None:
    return error.code if isinstance(error, discord.HTTPException) else None


class Reply:
    def __init__(self, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        self._is_command = interaction.type is discord.InteractionType.application_command
        self._thinking = False
        """A deferred command shows "thinking…" until that message is filled or deleted."""
        self.is_in_doubt = False
        """True if a first answer failed but may still have arrived."""
        self._acknowledged = self._expired = False
        self._lock = asyncio.Lock()
        self._deferring: asyncio.Task[None] | None = None
        # Discord's three seconds run from the tap, also while this process is held up.
        age = (discord.utils.utcnow() - interaction.created_at).total_seconds()
        left = DEFER_AFTER_SECONDS - min(max(age, 0), MOST_AGE_SECONDS)
        self._defer_at = asyncio.get_running_loop().time() + left
        self._menu_is_stuck = "values" in (interaction.data or ())
        """A menu shows its pick until its message is edited, and will not send that pick again."""

    @property
    def _answered(self) -> bool:
        return self._acknowledged or self.interaction.response.is_done()

    @property
    def _may_answer(self) -> bool:
        return not self._answered and not self._expired

    @property
    def holds_tapped(self) -> bool:
        """Whether the tapped message is the one that this interaction's token can edit."""
        updates = (
            discord.InteractionResponseType.message_update,
            discord.InteractionResponseType.deferred_message_update,
        )
        return self.interaction.response.type in updates

    def _note_failure(self, what: str, error: Exception) -> None:
        log.warning("could not %s: %s", what, error)
        self._expired = error_code(error) == UNKNOWN_INTERACTION
        # discord.py retries a call whose response was lost, and Discord refuses the duplicate.
        self._acknowledged = error_code(error) == ALREADY_ACKNOWLEDGED
        self.is_in_doubt = True

    @property
    def tapped_id(self) -> int | None:
        message = self.interaction.message
        return message.id if message else None

    @property
    def tapped_in_private(self) -> bool:
        message = self.interaction.message
        return message is not None and message.flags.ephemeral

    def tapped_text(self, component_id: int) -> str:
        """The text of that component of the tapped message."""
        message = self.interaction.message
        for part in message.components if message else ():
            for child in getattr(part, "children", ()):
                if isinstance(child, discord.TextDisplay) and child.id == component_id:
                    return child.content
        return ""

    def leave_alone(self) -> None:
        """Sends nothing more. For a duplicate interaction, whose answer may be the live board."""
        self._acknowledged, self._menu_is_stuck = True, False

    def defer_later(self) -> asyncio.TimerHandle:
        """As `defer_if_slow`, but it needs no task unless the answer is slow."""

        def start() -> None:
            self._deferring = asyncio.create_task(self.defer())

        return asyncio.get_running_loop().call_at(self._defer_at, start)

    async def defer_if_slow(self) -> None:
        await asyncio.sleep(DEFER_AFTER_SECONDS)
        await asyncio.shield(self.defer())

    async def privately(self, post: Post) -> None:
        """Sends a new message that only the caller sees."""
        interaction = self.interaction

        async def send(post: Post) -> None:
            if not self._answered:
                await interaction.response.send_message(**post.for_sending(), ephemeral=True)
            elif self._thinking:
                await interaction.edit_original_response(**post.for_editing())
                self._thinking = False
            else:
                await interaction.followup.send(**post.for_sending(), ephemeral=True)

        await self.reset_menus()
        await self._send_in_time(send, post)

    async def in_place(self, post: Post) -> None:
        """Replaces the message that was tapped."""

        async def edit(post: Post) -> None:
            if self._answered:
                await self.interaction.edit_original_response(**post.for_editing())
            else:
                await self._update_tapped(post)
            self._menu_is_stuck = False

        await self._send_in_time(edit, post)

    async def panel(self, post: Post) -> None:
        """Replaces the tapped private panel, or else sends a new one."""
        await (self.in_place(post) if self.tapped_in_private else self.privately(post))

    async def try_in_place(self, message_id: int, post: Post) -> bool:
        """Edits that message as the first answer, if it was the one tapped and none was given."""
        async with self._lock:
            if not self._may_answer or message_id != self.tapped_id:
                return False
            try:
                await self._first_answer(self._update_tapped, post)
            except UNREACHABLE as error:
                self._note_failure("answer a tap", error)
                return False
            self._menu_is_stuck = False
            return True

    async def try_in_public(self, post: Post) -> int | None:
        """Answers a command in the channel, if it still can. Returns the new message's id."""
        async with self._lock:
            if not self._may_answer or not self._is_command:
                return None
            try:
                send = self.interaction.response.send_message
                answer = await self._first_answer(lambda post: send(**post.for_sending()), post)
            except UNREACHABLE as error:
                self._note_failure("answer a command", error)
                return None
            return answer.message_id

    async def reset_menus(self) -> None:
        """Clears a menu's pick with an empty edit, which cannot undo a newer edit."""
        async with self._lock:
            if not self._menu_is_stuck or self._expired:
                return
            self._menu_is_stuck = False
            with suppress(*UNREACHABLE):
                if self._answered:
                    await self.interaction.edit_original_response()
                else:
                    await self.interaction.response.edit_message()

    async def ask(self, form: discord.ui.Modal) -> None:
        async with self._lock:
            # A form must be the first answer. If it is too late, the tap does nothing.
            if not self._answered:
                await self.interaction.response.send_modal(form)

    async def launch_activity(self) -> bool:
        """Returns whether Discord took it. Like a form, it must be the first answer."""
        async with self._lock:
            if not self._may_answer:
                return False
            try:
                await self.interaction.response.launch_activity()
            except UNREACHABLE as error:
                self._note_failure("launch the Activity", error)
                return self._acknowledged
            return True

    async def finish(self) -> None:
        """Resets menus and removes "thinking…", in case the result was sent another way."""
        await self.reset_menus()
        await self.defer()
        async with self._lock:
            if self._thinking:
                self._thinking = False
                await self.interaction.delete_original_response()

    async def defer(self) -> None:
        """Defers if not yet answered, which allows fifteen minutes for the answer."""
        async with self._lock:
            if not self._may_answer:
                return
            try:
                await self.interaction.response.defer(ephemeral=self._is_command)
            except UNREACHABLE as error:
                was_first_try = not self.is_in_doubt
                self._note_failure("acknowledge an interaction", error)
                self._thinking = self._is_command and self._acknowledged and was_first_try
            else:
                self._thinking = self._is_command

    async def _update_tapped(self, post: Post) -> None:
        if self.interaction.message:
            await update_message(self.interaction, **post.for_editing())
        else:
            await self.interaction.response.edit_message(**post.for_editing())

    async def _first_answer(self, send: Callable[[Post], Awaitable[T]], post: Post) -> T:
        """Raises TimeoutError if the upload is too slow, since it would block the deferral."""
        last_moment = self._defer_at + UPLOAD_GRACE_SECONDS
        async with asyncio.timeout_at(last_moment if post.uploads else None):
            return await or_in_words(send, post)

    async def _send_in_time(self, send: Callable[[Post], Awaitable[None]], post: Post) -> None:
        """Sends as the first answer if the upload is small and quick, or else defers first."""
        if sum(len(each.data) for each in post.uploads) <= LARGEST_FIRST_ANSWER_BYTES:
            async with self._lock:
                if not self._answered:
                    try:
                        return await self._first_answer(send, post)
                    except TimeoutError as error:
                        self._note_failure("upload an answer in time", error)
        await self.defer()
        async with self._lock:
            return await or_in_words(send, post)
