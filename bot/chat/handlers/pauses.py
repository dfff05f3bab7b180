"""Pausing, going away and coming back."""

from functools import partial

from discord import Interaction, app_commands

from bot.chat.messages.controls import Verb
from bot.chat.messages.post import Post
from bot.chat.messages.widgets import line
from bot.chat.receiving.context import Commands, Taps, Visit, attend
from bot.chat.screens import absences
from bot.tables.model.durations import DAY
from bot.tables.rules import moves, pauses, substitutes
from bot.words import clocks as words
from bot.words import commands


@app_commands.command(description=commands.PAUSE)
async def pause(interaction: Interaction) -> None:
    async with attend(interaction) as visit:
        paused = (await visit.game()).table.paused
        await (visit.reply.privately(await pause_panel(visit)) if paused else _pause(visit))


@app_commands.command(description=commands.AWAY)
@app_commands.describe(days=commands.HOW_MANY_DAYS)
async def away(
    interaction: Interaction, days: app_commands.Range[int, 1, 10] | None = None
) -> None:
    async with attend(interaction) as visit:
        if days is None:
            await visit.reply.privately(await away_panel(visit))
        else:
            await _go_away(visit, str(days * DAY))


@app_commands.command(description=commands.BACK)
async def back(interaction: Interaction) -> None:
    async with attend(interaction) as visit:
        await come_back(visit)


async def pause_panel(visit: Visit) -> Post:
    game = await visit.game()
    pauses.require_clock(game)
    if not visit.caller.moderator:
        moves.seat_with_a_say(game, visit.caller.user_id)
    return absences.pause(game, visit.caller)


async def away_panel(visit: Visit) -> Post:
    game = await visit.game()
    pauses.require_clock(game)
    if visit.caller.user_id != game.table.host_id:
        moves.seat_with_a_say(game, visit.caller.user_id)
    return absences.away(game, visit.caller, visit.tables.now())


async def _pause(visit: Visit, _: str = "") -> None:
    game = await visit.commit(pauses.pause)
    await visit.tell(game, line(words.CLOCK_STOPPED if game.table.paused else words.PAUSE_ASKED))


async def _resume(visit: Visit, _: str) -> None:
    game = await visit.commit(pauses.resume)
    await visit.tell(game, line(words.RESUME_ASKED if game.table.paused else words.CLOCK_RUNS))


async def _go_away(visit: Visit, seconds: str) -> None:
    game = await visit.commit(partial(pauses.go_away, seconds=int(seconds) if seconds else None))
    await visit.tell(game, absences.away(game, visit.caller, visit.tables.now()))


async def come_back(visit: Visit, _: str = "") -> None:
    await visit.tell(await visit.commit(substitutes.come_back), line(words.WELCOME_BACK))


async def _allow_away(visit: Visit, allowed: str) -> None:
    game = await visit.commit(partial(pauses.allow_away, allowed=allowed == "1"))
    await visit.tell(game, line(words.AWAY_ALLOWED if allowed == "1" else words.AWAY_FORBIDDEN))


COMMANDS: Commands = (pause, away, back)
TAPS: Taps = {
    Verb.PAUSE: _pause,
    Verb.RESUME: _resume,
    Verb.AWAY: _go_away,
    Verb.BACK: come_back,
    Verb.ALLOW_AWAY: _allow_away,
}
