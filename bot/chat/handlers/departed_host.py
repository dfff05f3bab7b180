"""A lobby whose host has left the server. Discord tells of that only with a privileged intent."""

from contextlib import suppress

import discord

from bot.chat.receiving.context import Context
from bot.chat.sending.reply import UNREACHABLE
from bot.tables.model.table import Status
from bot.tables.rules import lobby
from bot.tables.storage.store import Unreadable
from bot.tables.tables import Request

UNKNOWN_MEMBER = 10007


async def unseat(context: Context) -> None:
    """Asks Discord after the host, if the caller would otherwise have to wait for them."""
    with suppress(Unreadable):
        game = await context.game_if_any()
        if game is None or game.status is not Status.LOBBY or not lobby.host_is_seated(game):
            return
        host_id = game.table.host_id
        if context.caller.user_id != host_id and await _has_left(context, host_id):
            await context.tables.change(game.id, lobby.unseat_host)
            context.forget_game()


async def request(context: Context, request: Request) -> None:
    """One that anyone seated may make once the host has no seat."""
    await unseat(context)
    await context.request(request)


async def _has_left(context: Context, user_id: int) -> bool:
    try:
        await context.interaction.client.http.get_member(context.guild_id, user_id)
    except UNREACHABLE as error:
        return isinstance(error, discord.NotFound) and error.code == UNKNOWN_MEMBER
    return False
