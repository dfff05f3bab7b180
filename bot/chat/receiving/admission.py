"""Rejects oversized input and rate-limits each user and server, before any handler runs."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import ExitStack, suppress
from typing import Any

import discord
from discord import app_commands

from bot.chat.receiving.context import answering, services_of
from bot.chat.sending.reply import UNREACHABLE
from bot.parsing.typed import LONGEST_LINE
from bot.tables.storage.database import DatabaseError, NotSaved
from bot.tables.storage.people_languages import PeopleLanguages
from bot.words import languages
from bot.words.input_reasons import InputReason
from engine.refusal import Refusal

LAUNCH_COMMAND = 4
"""The type of the command that Discord adds for an Activity. discord.py does not know it."""


def is_launch(interaction: discord.Interaction) -> bool:
    return dict(interaction.data or ()).get("type") == LAUNCH_COMMAND


async def admit(interaction: discord.Interaction, serve: Callable[[], Awaitable[None]]) -> None:
    in_flight = services_of(interaction).in_flight
    if not in_flight.accepts(interaction.id):
        return
    with in_flight.working(), ExitStack() as stack:
        stack.enter_context(languages.speaking(await _language_of(interaction)))
        try:
            if in_flight.is_closing:
                raise Refusal(InputReason.RESTARTING)
            if any(len(text) > LONGEST_LINE for text in _text_values(interaction.data)):
                raise Refusal(InputReason.TOO_LONG, limit=LONGEST_LINE)
            throttle = services_of(interaction).tables.throttle
            stack.enter_context(throttle.admitting(interaction.user.id, interaction.guild_id))
        except Refusal as refusal:
            await _reject(interaction, refusal)
        else:
            await serve()
            # After the answer, which must not wait for a write.
            with suppress(NotSaved, DatabaseError):
                await _people(interaction).store(interaction.user.id)


def _people(interaction: discord.Interaction) -> PeopleLanguages:
    return services_of(interaction).tables.preferences.languages


async def _language_of(interaction: discord.Interaction) -> str:
    in_discord = languages.for_locale(interaction.locale.value)
    try:
        return await _people(interaction).meet(interaction.user.id, in_discord)
    except (NotSaved, DatabaseError):
        return in_discord


def _text_values(data: Any) -> Iterator[str]:
    if isinstance(data.get("value"), str):
        yield data["value"]
    for part in (*data.get("options", ()), *data.get("components", ()), data.get("component")):
        if part:
            yield from _text_values(part)


async def _reject(interaction: discord.Interaction, refusal: Refusal) -> None:
    if interaction.type is discord.InteractionType.autocomplete:
        with suppress(*UNREACHABLE):
            await interaction.response.autocomplete([])
        return
    async with answering(interaction) as context:
        await context.refuse(refusal)


class GuardedTree(app_commands.CommandTree[Any]):
    async def _call(self, interaction: discord.Interaction[Any]) -> None:
        if is_launch(interaction):
            return
        # The public hook, `interaction_check`, returns too early to count running commands.
        call = super()._call
        await admit(interaction, lambda: call(interaction))
