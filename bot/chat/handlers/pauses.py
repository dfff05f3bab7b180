"""`/pause`, `/away` and `/back`."""

from functools import partial

from discord import Interaction, app_commands

from bot.chat.handlers import away_everywhere
from bot.chat.handlers.personal import in_dms_too
from bot.chat.messages.controls import Verb
from bot.chat.messages.post import Post
from bot.chat.messages.widgets import line
from bot.chat.receiving.context import Commands, Context, Taps, answering
from bot.chat.screens import absences
from bot.tables.model.durations import DAY
from bot.tables.model.table import Status
from bot.tables.rules import moves, pauses, substitutes
from bot.tables.view import TableView
from bot.words import clocks as words
from bot.words import commands
from maps.moved_modules import renamed_arguments


@app_commands.command(description=commands.PAUSE)
async def pause(interaction: Interaction) -> None:
    async with answering(interaction) as context:
        paused = (await context.game()).table.paused
        await (context.reply.privately(await pause_panel(context)) if paused else _pause(context))


@app_commands.command(description=commands.AWAY)
@in_dms_too
@app_commands.describe(days=commands.HOW_MANY_DAYS, cpu=commands.WHETHER_CPU_PLAYS)
async def away(
    interaction: Interaction, days: app_commands.Range[int, 1, 10] | None = None, cpu: bool = False
) -> None:
    async with answering(interaction) as context:
        holiday = absences.Holiday(days * DAY, cpu) if days else None
        if not await _is_at_own_table(context):
            await away_everywhere.go(context, holiday)
        elif holiday:
            await _go_away(context, holiday.encode())
        else:
            await context.reply.privately(await away_panel(context))


@app_commands.command(description=commands.BACK)
@in_dms_too
async def back(interaction: Interaction) -> None:
    async with answering(interaction) as context:
        game = await context.game_if_any()
        # Someone who has lost their seat here is told so, unless they are away elsewhere.
        is_here = await _is_at_own_table(context) or (
            game is not None and not await away_everywhere.games_to_return_to(context)
        )
        await (come_back if is_here else away_everywhere.come_back)(context)


async def _is_at_own_table(context: Context) -> bool:
    """Whether the channel has a running game that the caller plays or hosts."""
    game, user_id = await context.game_if_any(), context.caller.user_id
    if game is None or game.status is not Status.PLAYING:
        return False
    return user_id in game.people() or (user_id == game.table.host_id and not game.has_sat(user_id))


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
    pauses.require_holidays(game)
    if context.caller.user_id != game.table.host_id:
        moves.seat_with_a_say(game, context.caller.user_id)
    return await _away_panel(context, game)


async def _away_panel(context: Context, game: TableView) -> Post:
    has_others = any(each.id != game.id for each in await away_everywhere.games(context))
    return absences.away(game, context.caller, context.tables.now(), has_others=has_others)


async def _pause(context: Context, _: str = "") -> None:
    game = await context.commit(pauses.pause)
    await context.tell(game, line(words.CLOCK_STOPPED if game.table.paused else words.PAUSE_ASKED))


async def _resume(context: Context, _: str) -> None:
    game = await context.commit(pauses.resume)
    await context.tell(game, line(words.RESUME_ASKED if game.table.paused else words.CLOCK_RUNS))


async def _go_away(context: Context, argument: str) -> None:
    seconds, cpu = absences.Holiday.decode(argument)
    game = await context.commit(partial(pauses.go_away, seconds=seconds, cpu=cpu))
    await context.tell(game, await _away_panel(context, game))


@renamed_arguments(visit="context")
async def come_back(context: Context, _: str = "") -> None:
    game = await context.commit(substitutes.come_back)
    elsewhere = await away_everywhere.games_to_return_to(context)
    await context.tell(game, absences.welcome_back(len(elsewhere)))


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
    Verb.AWAY_ALL: away_everywhere.tap,
    Verb.BACK_ALL: away_everywhere.come_back,
}
