"""`/stats` and `/leaderboard`."""

import asyncio
from contextlib import suppress

import discord
from discord import Interaction, app_commands

from bot.chat.messages.widgets import panel, text
from bot.chat.receiving.context import Commands, Context, answering
from bot.words import commands
from bot.words import ratings as words
from bot.words.plain import display_name

LEADERS_SHOWN = 15
NAMES_WAIT_SECONDS = 0.7
"""How long to wait for current nicknames before using the stored ones."""


@app_commands.command(description=commands.STATS)
@app_commands.describe(player=commands.WHOSE_STATS)
async def stats(interaction: Interaction, player: discord.User | None = None) -> None:
    async with answering(interaction) as context:
        who, ratings = player or interaction.user, context.tables.ratings
        standing = await ratings.standing(context.guild_id, who.id)
        tallies = await ratings.tallies(context.guild_id, who.id)
        lines = words.stats(display_name(who.display_name), standing, tallies)
        await context.reply.privately(panel(text(*lines)))


@app_commands.command(description=commands.LEADERBOARD)
async def leaderboard(interaction: Interaction) -> None:
    async with answering(interaction) as context:
        await _refresh_names(context)
        leaders = await context.tables.ratings.leaders(context.guild_id, LEADERS_SHOWN)
        own = await context.tables.ratings.standing(context.guild_id, context.caller.user_id)
        post = panel(text(*words.leaderboard(leaders, own)))
        if await context.reply.try_in_public(post) is None:
            await context.reply.privately(post)


async def _refresh_names(context: Context) -> None:
    """Updates the stored nicknames. A query by id is one gateway message, and is not privileged."""
    ratings, guild, caller = context.tables.ratings, context.interaction.guild, context.caller
    shown = await ratings.leaders(context.guild_id, LEADERS_SHOWN)
    shown += filter(None, [await ratings.standing(context.guild_id, caller.user_id)])
    stored, names = {each.user_id: each.name for each in shown}, {caller.user_id: caller.name}
    if guild and stored:
        with suppress(TimeoutError):
            async with asyncio.timeout(NAMES_WAIT_SECONDS):
                found = await guild.query_members(
                    user_ids=list(stored), limit=len(stored), cache=False
                )
            names |= {each.id: display_name(each.display_name) for each in found}
    for user_id, name in names.items():
        if stored.get(user_id, name) != name:
            await context.tables.rename(context.guild_id, user_id, name)


COMMANDS: Commands = (stats, leaderboard)
