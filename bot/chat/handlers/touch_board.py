"""`/board` and Open board: a private link to the caller's touch board, or the Activity."""

from discord import ChannelType, Interaction, app_commands, ui

from bot.chat.messages.controls import NO_GAME, Control, Verb
from bot.chat.messages.post import Post
from bot.chat.messages.widgets import button, panel, row, text
from bot.chat.receiving.context import Commands, Context, Taps, answering, services_of
from bot.words import web as words

IN_DISCORD = "activity"
LAUNCHING_CHANNELS = (ChannelType.text, ChannelType.voice)
"""Those of a server in which Discord launches an Activity. Threads are not among them."""


@app_commands.command(description=words.COMMAND)
async def board(interaction: Interaction) -> None:
    async with answering(interaction) as context:
        await _send_link(context)


async def launch(interaction: Interaction) -> None:
    """Discord's own Launch command, where the application is set to answer it."""
    async with answering(interaction) as context:
        await _launch(context)


async def _open_board(context: Context, where: str) -> None:
    await (_launch if where == IN_DISCORD else _send_link)(context)


async def _launch(context: Context) -> None:
    if not services_of(context.interaction).has_activity:
        await context.reply.privately(Post(words.NO_ACTIVITY))
    elif not await context.reply.launch_activity():
        await context.reply.privately(Post(words.NOT_LAUNCHED))


def _can_launch(interaction: Interaction) -> bool:
    channel = interaction.channel
    return (
        services_of(interaction).has_activity
        and channel is not None
        and channel.type in LAUNCHING_CHANNELS
    )


async def _send_link(context: Context) -> None:
    tables = context.tables
    if tables.web_url is None:
        await context.reply.privately(Post(words.NO_WEB_ADDRESS))
        return
    # The interaction came from the game's channel, so the caller can see that channel.
    game = await context.game()
    secret = await tables.web_keys.issue(context.caller.user_id, game.id, is_link=True)
    link = ui.Button[ui.View](label=words.OPEN_BOARD, url=f"{tables.web_url}#{secret}")
    inside = button(words.OPEN_IN_DISCORD, Control(Verb.OPEN_BOARD, NO_GAME, argument=IN_DISCORD))
    buttons = row(link, inside if _can_launch(context.interaction) else None)
    await context.reply.privately(panel(text(words.YOUR_LINK), *buttons))


COMMANDS: Commands = (board,)
TAPS: Taps = {Verb.OPEN_BOARD: _open_board}
