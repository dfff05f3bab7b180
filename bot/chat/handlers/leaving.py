"""`/resign` and `/abandon`. Both ask for confirmation."""

from discord import Interaction, app_commands

from bot.chat.handlers import departed_host
from bot.chat.messages.controls import Verb
from bot.chat.messages.widgets import line
from bot.chat.receiving.context import Commands, Context, Taps, answering
from bot.chat.screens.notices import confirmation
from bot.tables.rules import ending, moves
from bot.words import commands, fair_play, labels
from bot.words import table as words


@app_commands.command(description=commands.RESIGN)
async def resign(interaction: Interaction) -> None:
    async with answering(interaction) as context:
        game = await context.game()
        seat = moves.seat_in_game(game, context.caller.user_id)
        forfeits = game.view().fair_play
        question = fair_play.confirm_resign(game, seat) if forfeits else words.CONFIRM_RESIGN
        await context.reply.privately(confirmation(game, question, labels.RESIGN, Verb.RESIGN))


@app_commands.command(description=commands.ABANDON)
async def abandon(interaction: Interaction) -> None:
    async with answering(interaction) as context:
        await _ask_to_end(context)


async def _ask_to_end(context: Context, _: str = "") -> None:
    await departed_host.unseat(context)
    game = await context.game()
    at_once = ending.ends_at_once(game, context.caller, context.tables.now())
    question = words.CONFIRM_END if at_once else words.CONFIRM_VOTE
    label = labels.END_GAME
    if not game.has_started:
        question, label = words.CONFIRM_CLOSE, labels.CLOSE_LOBBY
    else:
        question = "\n".join([question, *fair_play.losses_that_stand(game)])
    await context.reply.privately(confirmation(game, question, label, Verb.ABANDON))


async def _resign(context: Context, _: str) -> None:
    game = await context.commit(moves.resign)
    await context.conclude(game, line(words.RESIGNED if game.is_open else words.ENDED))


async def _abandon(context: Context, _: str) -> None:
    game = await context.commit(ending.abandon)
    ended = words.ENDED if game.has_started else words.LOBBY_CLOSED
    await context.conclude(game, line(words.VOTED if game.is_open else ended))


COMMANDS: Commands = (resign, abandon)
TAPS: Taps = {
    Verb.RESIGN: _resign,
    Verb.ASK_TO_END: _ask_to_end,
    Verb.ABANDON: _abandon,
    Verb.DISMISS: lambda context, _: context.reply.in_place(line(words.NOTHING_CHANGED)),
}
