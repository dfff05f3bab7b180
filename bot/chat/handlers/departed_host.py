"""Frees the lobby seats of people who have left the server.

Discord reports a departure only with a privileged intent, so the bot asks when it matters.
"""

import asyncio
from contextlib import suppress
from functools import partial
from itertools import compress

import discord

from bot.chat.receiving.context import Context
from bot.chat.sending.reply import UNREACHABLE
from bot.tables.model.table import Status
from bot.tables.rules import lobby
from bot.tables.storage.store import Unreadable
from bot.tables.tables import Request

UNKNOWN_MEMBER = 10007


async def unseat(context: Context) -> None:
    """Unseats everyone who has left, unless the caller is the host, whom nobody holds up."""
    with suppress(Unreadable):
        game, caller = await context.game_if_any(), context.caller.user_id
        if game is None or game.status is not Status.LOBBY or caller == game.table.host_id:
            return
        others = [user for each in game.table.entrants if (user := each.user_id) and user != caller]
        answers = await asyncio.gather(*(_has_left(context, user) for user in others))
        if gone := set(compress(others, answers)):
            await context.tables.apply(game.id, partial(lobby.unseat, user_ids=gone))
            context.forget_game()


async def request(context: Context, request: Request) -> None:
    """Makes a request that anyone seated may make once the host has no seat."""
    await unseat(context)
    await context.request(request)


async def join(context: Context) -> None:
    await make_room(context)
    await context.request(lobby.join)


async def make_room(context: Context) -> None:
    """If the lobby is full, frees the seats of those who have left."""
    game = await context.game()
    if len(game.table.entrants) >= game.table.size:
        await unseat(context)


async def _has_left(context: Context, user_id: int) -> bool:
    try:
        await context.interaction.client.http.get_member(context.guild_id, user_id)
    except UNREACHABLE as error:
        return isinstance(error, discord.NotFound) and error.code == UNKNOWN_MEMBER
    return False
