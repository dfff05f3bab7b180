"""`/stats` and `/leaderboard`."""

import asyncio
from contextlib import suppress

import discord
from discord import Interaction, app_commands

from bot.chat.handlers.lobbies import in_sight, read
from bot.chat.messages.widgets import panel, text
from bot.chat.receiving.context import Commands, Context, answering
from bot.words import commands
from bot.words import ratings as words
from bot.words.history import head_to_head, latest_games
from bot.words.plain import display_name
from bot.words.seasons import ratings_since

LEADERS_SHOWN = 15
RIVALS_SHOWN = 5
GAMES_SHOWN = 5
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
        lines += [*await _season_note(context), *await _history(context, who.id)]
        await context.reply.privately(panel(text(*lines)))


async def _history(context: Context, user_id: int) -> list[str]:
    history, guild_id = context.tables.history, context.guild_id
    rivalries = await history.rivalries(guild_id, user_id, RIVALS_SHOWN, context.caller.user_id)
    games = await in_sight(context, await history.of_person(guild_id, user_id))
    latest = await read(context, games[:GAMES_SHOWN])
    return [*head_to_head(rivalries), *latest_games(latest, user_id)]


async def _season_note(context: Context) -> list[str]:
    running, *_ = await context.tables.seasons.of(context.guild_id)
    return ratings_since(running)


@app_commands.command(description=commands.LEADERBOARD)
async def leaderboard(interaction: Interaction) -> None:
    async with answering(interaction) as context:
        await _refresh_names(context)
        leaders = await context.tables.ratings.leaders(context.guild_id, LEADERS_SHOWN)
        own = await context.tables.ratings.standing(context.guild_id, context.caller.user_id)
        with await context.speaking_in_public():
            post = panel(text(*words.leaderboard(leaders, own), *await _season_note(context)))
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
