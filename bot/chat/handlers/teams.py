"""Choosing a side, and `/team`: a team's cards and private messages."""

from contextlib import suppress
from functools import partial

from discord import Interaction, app_commands

from bot.chat.handlers import departed_host
from bot.chat.messages.controls import Verb
from bot.chat.receiving.context import Commands, Context, Taps, answering, services_of
from bot.chat.screens import teams as screens
from bot.chat.sending.reply import UNREACHABLE
from bot.tables import team_talk
from bot.tables.model.talk import LONGEST_MESSAGE
from bot.tables.rules import sides
from bot.words import commands
from bot.words.teams import tidy_message


@app_commands.command(description=commands.TEAM)
@app_commands.describe(message=commands.WHAT_TO_SAY)
async def team(
    interaction: Interaction, message: app_commands.Range[str, 1, LONGEST_MESSAGE] | None = None
) -> None:
    async with answering(interaction) as context:
        game_id = (await context.game()).id
        await (_show(context, game_id) if message is None else _say(context, game_id, message))


async def _show(context: Context, game_id: int) -> None:
    user_id = context.caller.user_id
    game = await context.tables.view(game_id, user_id)
    messages = await team_talk.read(context.tables, game, user_id)
    await context.reply.panel(screens.panel(game, user_id, messages))


async def _say(context: Context, game_id: int, typed: str) -> None:
    await team_talk.write(context.tables, game_id, context.caller, tidy_message(typed))
    with suppress(*UNREACHABLE):
        await _show(context, game_id)
    await services_of(context.interaction).courier.deliver(game_id)


async def _send_form(context: Context, _: str) -> None:
    game_id = int(context.control.argument) if context.control else 0
    await _say(context, game_id, context.fields["message"])


async def _choose_side(context: Context, side: str) -> None:
    await departed_host.make_room(context)
    await context.request(partial(sides.choose, side=int(side)))


COMMANDS: Commands = (team,)
TAPS: Taps = {
    Verb.SIDE: _choose_side,
    Verb.TEAM: lambda context, game_id: _show(context, int(game_id)),
    Verb.WRITE: lambda context, game_id: context.reply.ask(screens.message_form(int(game_id))),
    Verb.SAY: _send_form,
}
