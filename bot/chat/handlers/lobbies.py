"""`/lobbies`: a server's open tables, running games and latest results."""

from collections.abc import Sequence
from contextlib import suppress

import discord
from discord import Interaction, app_commands

from bot.chat.messages.controls import NO_GAME, Control, Verb
from bot.chat.messages.widgets import button, line, panel, row, text
from bot.chat.receiving.context import Commands, Context, Taps, answering, services_of
from bot.chat.screens import cups as cup_screens
from bot.chat.sending import access
from bot.cups.model import Cup
from bot.tables.model.table import Status
from bot.tables.storage.history import Listed
from bot.tables.storage.store import Unreadable
from bot.tables.view import TableView
from bot.words import history as words
from bot.words import labels
from bot.words.plain import fit

GAMES_A_PAGE = 8
RESULTS_SHOWN = 5
TEXT_LIMIT = 3900
GAMES_LIMIT = 2600


@app_commands.command(description=words.LOBBIES)
async def lobbies(interaction: Interaction) -> None:
    async with answering(interaction) as context:
        await _show(context, "0")


async def _show(context: Context, wanted: str) -> None:
    history = context.tables.history
    games = await in_sight(context, await history.open_in(context.guild_id))
    games.sort(key=lambda each: each.status is not Status.LOBBY)
    ended = await in_sight(context, await history.finished_in(context.guild_id))
    cups = await _cups_in_sight(context)
    if not games and not ended and not cups:
        await context.reply.panel(line(words.no_games()))
        return
    pages = max(1, -(-len(games) // GAMES_A_PAGE))
    page = int(wanted) % pages
    following = (page + 1) % pages
    more = Control(Verb.LOBBIES, NO_GAME, argument=str(following))
    shown = await read(context, games[page * GAMES_A_PAGE :][:GAMES_A_PAGE])
    results = words.results(await read(context, ended[:RESULTS_SHOWN]))
    lines = words.open_games(list(shown.values()), games)
    taken = len(fit(lines, GAMES_LIMIT)) + (cup_screens.LIST_LIMIT if cups else 0)
    await context.reply.panel(
        panel(
            *cup_screens.listed(cups),
            *([text(*lines, limit=GAMES_LIMIT)] if games or not cups else []),
            *row(button(labels.next_page(following + 1, pages), more) if pages > 1 else None),
            *([text(*results, limit=TEXT_LIMIT - taken)] if results else []),
        )
    )


async def _cups_in_sight(context: Context) -> list[Cup]:
    interaction, guild = context.interaction, context.interaction.guild
    return [
        cup
        for cup in await services_of(interaction).cups.store.open_in(context.guild_id)
        if access.may_view(interaction.user, guild and guild.get_channel(cup.channel_id))
    ]


async def in_sight(context: Context, games: Sequence[Listed]) -> list[Listed]:
    """Those in which the caller has had a part, or whose channel they are known to see."""
    interaction, guild = context.interaction, context.interaction.guild
    own = set(await context.tables.store.game_ids_of(context.caller.user_id))

    def sees(game: Listed) -> bool:
        if game.game_id in own or game.channel_id == interaction.channel_id:
            return True
        # An archived thread is not in the cache. One that the bot made is as public as its parent.
        channel = guild and (
            guild.get_channel_or_thread(game.channel_id) or guild.get_channel(game.parent_id or 0)
        )
        # Discord does not tell the bot who is in a private thread.
        if isinstance(channel, discord.Thread) and channel.is_private():
            return False
        return access.may_view(interaction.user, channel)

    return list(filter(sees, games))


async def read(context: Context, games: Sequence[Listed]) -> dict[Listed, TableView]:
    views = {}
    for each in games:
        with suppress(Unreadable):
            views[each] = await context.tables.view(each.game_id)
    return views


COMMANDS: Commands = (lobbies,)
TAPS: Taps = {Verb.LOBBIES: _show}
