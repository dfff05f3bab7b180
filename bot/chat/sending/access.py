"""Checks whether the bot may post in a game's channel."""

import discord

from bot.tables.tables import Tables
from bot.words.input_reasons import InputReason
from engine.refusal import Refusal


def missing(granted: discord.Permissions, *, in_thread: bool) -> list[str]:
    sending = "send_messages_in_threads" if in_thread else "send_messages"
    return [
        name for name in ("view_channel", sending, "attach_files") if not getattr(granted, name)
    ]


def missing_for_threads(granted: discord.Permissions) -> list[str]:
    """What the bot lacks to open a thread and play in it."""
    making = [] if granted.create_public_threads else ["create_public_threads"]
    return [*missing(granted, in_thread=True), *making]


def missing_for(interaction: discord.Interaction) -> list[str]:
    in_thread = isinstance(interaction.channel, discord.Thread)
    return missing(interaction.app_permissions, in_thread=in_thread)


def may_view(person: discord.User | discord.Member, channel: object) -> bool:
    """Whether the person is known to see the channel or, for a thread, its parent."""
    channel = channel.parent if isinstance(channel, discord.Thread) else channel
    return (
        isinstance(person, discord.Member)
        and isinstance(channel, discord.abc.GuildChannel)
        and channel.permissions_for(person).view_channel
    )


async def is_outside_thread(interaction: discord.Interaction) -> bool:
    """Whether the bot is not in this private thread, whose commands still claim all permissions."""
    channel = interaction.channel
    if not isinstance(channel, discord.Thread) or not channel.is_private():
        return False
    try:
        await interaction.client.fetch_channel(channel.id)
    except discord.Forbidden:
        return True
    return False


async def require_posting(interaction: discord.Interaction) -> None:
    """Refuses to open a game in a channel where the bot cannot post."""
    if lacking := missing_for(interaction):
        raise Refusal(InputReason.MISSING_PERMISSIONS, missing=lacking)
    if await is_outside_thread(interaction):
        raise Refusal(InputReason.NOT_IN_THREAD)


def _is_closed(guild: discord.Guild, channel_id: int) -> bool | None:
    """Whether the bot cannot post there. None if the cache cannot say, as for archived threads."""
    channel = guild.get_channel_or_thread(channel_id)
    if channel is None or guild.me is None:
        return None
    if not isinstance(channel, discord.Thread):
        return bool(missing(channel.permissions_for(guild.me), in_thread=False))
    if channel.parent is None:
        return None
    return channel.locked or bool(missing(channel.permissions_for(guild.me), in_thread=True))


async def review(tables: Tables, guild: discord.Guild, *, gone: bool = False) -> None:
    """Stops the clocks of games whose channel the bot cannot post in, and retries the others."""
    for channel_id, game_id, is_shut_out in await tables.open_channels_in(guild.id):
        closed = gone or bool(_is_closed(guild, channel_id))
        if closed or is_shut_out:
            await set_closed(tables, game_id, closed=closed)


async def set_closed(tables: Tables, game_id: int, *, closed: bool) -> None:
    game = await tables.view(game_id)
    await (tables.set_shut_out(game, shut_out=True) if closed else tables.try_channel_again(game))
