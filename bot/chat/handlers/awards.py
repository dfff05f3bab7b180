"""`/award`, by which a moderator settles a game."""

from functools import partial

import discord
from discord import Interaction, app_commands

from bot.chat.handlers import cups
from bot.chat.messages.controls import Verb
from bot.chat.messages.widgets import line
from bot.chat.receiving.context import Commands, Context, Taps, answering
from bot.chat.screens import absences
from bot.chat.screens.notices import confirmation
from bot.tables.model.objections import Objection
from bot.tables.rules import awards
from bot.words import commands, labels, table
from bot.words import fair_play as words
from engine.refusal import Refusal


@app_commands.command(description=commands.AWARD)
@app_commands.describe(player=commands.WHOM_TO_AWARD)
async def award(interaction: Interaction, player: discord.User | None = None) -> None:
    async with answering(interaction) as context:
        cup = await cups.awarding(context)
        here = await context.game_if_any()
        if cup and (player or not (here and here.is_open)):
            await cups.ask_to_award(context, cup, player.id if player else None)
            return
        game = await context.game()
        awards.require_say(game, context.caller)
        if player is None:
            await context.reply.panel(absences.choose_winner(game))
        elif (seat := game.seat_of(player.id)) is None:
            raise Refusal(Objection.NOT_PLAYING)
        else:
            await _ask(context, str(seat))


async def _ask(context: Context, seat: str) -> None:
    cup, game = await cups.awarding(context), await context.game()
    awards.require_say(game, context.caller, int(seat))
    if cup:
        await cups.ask_to_award(context, cup, game.user_at(int(seat)))
        return
    question = words.confirm_award(game, int(seat))
    await context.reply.panel(confirmation(game, question, labels.AWARD, Verb.AWARD, seat))


async def _award(context: Context, seat: str) -> None:
    await context.tell(
        await context.commit(partial(awards.award, seat=int(seat))), line(table.ENDED)
    )


COMMANDS: Commands = (award,)
TAPS: Taps = {Verb.ASK_TO_AWARD: _ask, Verb.AWARD: _award}
