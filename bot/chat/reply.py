"""The answer to one interaction. Discord wants exactly one first answer, within three seconds."""

import asyncio
import logging
from contextlib import suppress

import aiohttp
import discord

from bot.chat.post import Post

log = logging.getLogger(__name__)

DEFER_AFTER_SECONDS = 1.5
UNREACHABLE = (discord.HTTPException, aiohttp.ClientError, OSError)
"""What a call to Discord can fail with. OSError includes time-outs."""
UNKNOWN_INTERACTION = 10062
ALREADY_ACKNOWLEDGED = 40060


def error_code(error: Exception) -> int | None:
    return error.code if isinstance(error, discord.HTTPException) else None


class Reply:
    def __init__(self, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        self._is_command = interaction.type is discord.InteractionType.application_command
        self._thinking = False
        """A deferred command shows "thinking…" until that message is filled or deleted."""
        self.is_in_doubt = False
        """A first answer failed in a way that leaves open whether it arrived."""
        self._acknowledged = self._expired = False
        self._one_at_a_time = asyncio.Lock()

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
        # discord.py repeats a call whose answer was lost, and Discord refuses the repeat.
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
        """What that text in the tapped panel says."""
        message = self.interaction.message
        for part in message.components if message else ():
            for child in getattr(part, "children", ()):
                if isinstance(child, discord.TextDisplay) and child.id == component_id:
                    return child.content
        return ""

    def leave_alone(self) -> None:
        """For an interaction that was answered before, and whose answer may be the live board."""
        self._acknowledged = True

    async def defer_if_slow(self) -> None:
        await asyncio.sleep(DEFER_AFTER_SECONDS)
        await asyncio.shield(self._defer())

    async def privately(self, post: Post) -> None:
        """A new message that only the caller sees."""
        async with self._one_at_a_time:
            if not self._answered:
                await self.interaction.response.send_message(**post.for_sending(), ephemeral=True)
            elif self._thinking:
                self._thinking = False
                await self.interaction.edit_original_response(**post.for_editing())
            else:
                await self.interaction.followup.send(**post.for_sending(), ephemeral=True)

    async def in_place(self, post: Post) -> None:
        """Replaces the message that was tapped."""
        async with self._one_at_a_time:
            if self._answered:
                await self.interaction.edit_original_response(**post.for_editing())
            else:
                await self.interaction.response.edit_message(**post.for_editing())

    async def panel(self, post: Post) -> None:
        """A private panel: in place of the one that was tapped, or else a new one."""
        await (self.in_place(post) if self.tapped_in_private else self.privately(post))

    async def try_in_place(self, message_id: int, post: Post) -> bool:
        """Edits that message, if it is the one tapped and the first answer is still to give."""
        async with self._one_at_a_time:
            if not self._may_answer or message_id != self.tapped_id:
                return False
            try:
                await self.interaction.response.edit_message(**post.for_editing())
            except UNREACHABLE as error:
                self._note_failure("answer a tap", error)
                return False
            return True

    async def try_in_public(self, post: Post) -> int | None:
        """Answers a command in the channel, if it still can. Returns the new message's id."""
        async with self._one_at_a_time:
            if not self._may_answer or not self._is_command:
                return None
            try:
                answer = await self.interaction.response.send_message(**post.for_sending())
            except UNREACHABLE as error:
                self._note_failure("answer a command", error)
                return None
            return answer.message_id

    async def reset_menus(self) -> None:
        """An edit that changes nothing, so it cannot undo a newer one."""
        async with self._one_at_a_time:
            if not self._answered:
                with suppress(discord.HTTPException):
                    await self.interaction.response.edit_message()

    async def ask(self, form: discord.ui.Modal) -> None:
        async with self._one_at_a_time:
            # A form can only be a first answer. Too late for one, the tap does nothing.
            if not self._answered:
                await self.interaction.response.send_modal(form)

    async def finish(self) -> None:
        """Leaves nothing spinning when the outcome went out by another road."""
        await self._defer()
        if self._thinking:
            self._thinking = False
            await self.interaction.delete_original_response()

    async def _defer(self) -> None:
        async with self._one_at_a_time:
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
