"""`/pause`, `/away` and `/back`."""

from functools import partial

from discord import Interaction, app_commands

from bot.chat.messages.controls import Verb
from bot.chat.messages.post import Post
from bot.chat.messages.widgets import line
from bot.chat.receiving.context import Commands, Context, Taps, answering
from bot.chat.screens import absences
from bot.tables.model.durations import DAY
from bot.tables.rules import moves, pauses, substitutes
from bot.words import clocks as words
from bot.words import commands
from maps.moved_modules import renamed_arguments


@app_commands.command(description=commands.PAUSE)
async def pause(interaction: Interaction) -> None:
    async with answering(interaction) as context:
        paused = (await context.game()).table.paused
        await (context.reply.privately(await pause_panel(context)) if paused else _pause(context))


@app_commands.command(description=commands.AWAY)
@app_commands.describe(days=commands.HOW_MANY_DAYS)
async def away(
    interaction: Interaction, days: app_commands.Range[int, 1, 10] | None = None
) -> None:
    async with answering(interaction) as context:
        if days is None:
            await context.reply.privately(await away_panel(context))
        else:
            await _go_away(context, str(days * DAY))


@app_commands.command(description=commands.BACK)
async def back(interaction: Interaction) -> None:
    async with answering(interaction) as context:
        await come_back(context)


@renamed_arguments(visit="context")
async def pause_panel(context: Context) -> Post:
    game = await context.game()
    pauses.require_clock(game)
    if not context.caller.moderator:
        moves.seat_with_a_say(game, context.caller.user_id)
    return absences.pause(game, context.caller)


@renamed_arguments(visit="context")
async def away_panel(context: Context) -> Post:
    game = await context.game()
    pauses.require_clock(game)
    if context.caller.user_id != game.table.host_id:
        moves.seat_with_a_say(game, context.caller.user_id)
    return absences.away(game, context.caller, context.tables.now())


async def _pause(context: Context, _: str = "") -> None:
    game = await context.commit(pauses.pause)
    await context.tell(game, line(words.CLOCK_STOPPED if game.table.paused else words.PAUSE_ASKED))


async def _resume(context: Context, _: str) -> None:
    game = await context.commit(pauses.resume)
    await context.tell(game, line(words.RESUME_ASKED if game.table.paused else words.CLOCK_RUNS))


async def _go_away(context: Context, seconds: str) -> None:
    game = await context.commit(partial(pauses.go_away, seconds=int(seconds) if seconds else None))
    await context.tell(game, absences.away(game, context.caller, context.tables.now()))


@renamed_arguments(visit="context")
async def come_back(context: Context, _: str = "") -> None:
    await context.tell(await context.commit(substitutes.come_back), line(words.WELCOME_BACK))


async def _allow_away(context: Context, allowed: str) -> None:
    game = await context.commit(partial(pauses.allow_away, allowed=allowed == "1"))
    await context.tell(game, line(words.AWAY_ALLOWED if allowed == "1" else words.AWAY_FORBIDDEN))


COMMANDS: Commands = (pause, away, back)
TAPS: Taps = {
    Verb.PAUSE: _pause,
    Verb.RESUME: _resume,
    Verb.AWAY: _go_away,
    Verb.BACK: come_back,
    Verb.ALLOW_AWAY: _allow_away,
}
