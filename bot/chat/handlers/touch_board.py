"""`/board` and Open board: a private link to the caller's touch board."""

from discord import Interaction, app_commands, ui

from bot.chat.messages.controls import Verb
from bot.chat.messages.post import Post
from bot.chat.messages.widgets import panel, row, text
from bot.chat.receiving.context import Commands, Context, Taps, answering
from bot.words import web as words


@app_commands.command(description=words.COMMAND)
async def board(interaction: Interaction) -> None:
    async with answering(interaction) as context:
        await _send_link(context)


async def _send_link(context: Context, _: str = "") -> None:
    tables = context.tables
    if tables.web_url is None:
        await context.reply.privately(Post(words.NO_WEB_ADDRESS))
        return
    # The interaction came from the game's channel, so the caller can see that channel.
    game = await context.game()
    secret = await tables.web_keys.issue(context.caller.user_id, game.id, is_link=True)
    link = ui.Button[ui.View](label=words.OPEN_BOARD, url=f"{tables.web_url}#{secret}")
    await context.reply.privately(panel(text(words.YOUR_LINK), *row(link)))


COMMANDS: Commands = (board,)
TAPS: Taps = {Verb.OPEN_BOARD: _send_link}
