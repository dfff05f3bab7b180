"""`/stats` and `/leaderboard`."""

import discord
from discord import Interaction, app_commands

from bot.chat.screens.widgets import panel, text
from bot.chat.visit import Commands, attend
from bot.chat.words import commands
from bot.chat.words import ratings as words
from bot.chat.words.plain import display_name

LEADERS_SHOWN = 15


@app_commands.command(description=commands.STATS)
@app_commands.describe(player=commands.WHOSE_STATS)
async def stats(interaction: Interaction, player: discord.User | None = None) -> None:
    async with attend(interaction) as visit:
        who, ratings = player or interaction.user, visit.tables.ratings
        standing = await ratings.standing(visit.guild_id, who.id)
        tallies = await ratings.tallies(visit.guild_id, who.id)
        lines = words.stats(display_name(who.display_name), standing, tallies)
        await visit.reply.privately(panel(text(*lines)))


@app_commands.command(description=commands.LEADERBOARD)
async def leaderboard(interaction: Interaction) -> None:
    async with attend(interaction) as visit:
        leaders = await visit.tables.ratings.leaders(visit.guild_id, LEADERS_SHOWN)
        own = await visit.tables.ratings.standing(visit.guild_id, visit.caller.user_id)
        post = panel(text(*words.leaderboard(leaders, own)))
        if await visit.reply.try_in_public(post) is None:
            await visit.reply.privately(post)


COMMANDS: Commands = (stats, leaderboard)
