"""Turns away, at once and before any work, what is too long or too much."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import ExitStack, suppress
from typing import Any

import discord
from discord import app_commands

from bot.chat.receiving.context import attend, host_of
from bot.chat.sending.reply import UNREACHABLE
from bot.parsing.typed import LONGEST_LINE
from bot.words.input_reasons import Slip
from engine.refusal import Refusal


async def admit(interaction: discord.Interaction, serve: Callable[[], Awaitable[None]]) -> None:
    desk = host_of(interaction).desk
    if not desk.accepts(interaction.id):
        return
    with desk.working(), ExitStack() as stay:
        try:
            if desk.is_closing:
                raise Refusal(Slip.RESTARTING)
            if any(len(text) > LONGEST_LINE for text in _typed_in(interaction.data)):
                raise Refusal(Slip.TOO_LONG, limit=LONGEST_LINE)
            throttle = host_of(interaction).tables.throttle
            stay.enter_context(throttle.admitting(interaction.user.id, interaction.guild_id))
        except Refusal as refusal:
            await _turn_away(interaction, refusal)
        else:
            await serve()


def _typed_in(data: Any) -> Iterator[str]:
    if isinstance(data.get("value"), str):
        yield data["value"]
    for part in (*data.get("options", ()), *data.get("components", ()), data.get("component")):
        if part:
            yield from _typed_in(part)


async def _turn_away(interaction: discord.Interaction, refusal: Refusal) -> None:
    if interaction.type is discord.InteractionType.autocomplete:
        with suppress(*UNREACHABLE):
            await interaction.response.autocomplete([])
        return
    async with attend(interaction) as visit:
        await visit.refuse(refusal)


class GuardedTree(app_commands.CommandTree[Any]):
    async def _call(self, interaction: discord.Interaction[Any]) -> None:
        # The public hook, `interaction_check`, ends before the command runs, so cannot count it.
        call = super()._call
        await admit(interaction, lambda: call(interaction))
