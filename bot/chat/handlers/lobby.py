"""Filling a lobby and starting the game."""

from functools import partial

from discord import Interaction, app_commands

from bot.chat.handlers import departed_host
from bot.chat.handlers.opening import new as new
from bot.chat.messages.controls import Verb
from bot.chat.messages.post import Post
from bot.chat.messages.widgets import line
from bot.chat.receiving import autocomplete
from bot.chat.receiving.context import Commands, Context, TapHandler, Taps, answering
from bot.chat.screens import lobby as screens
from bot.chat.screens import settings
from bot.parsing import map_choice, times
from bot.tables.rules import hints, lobby, pauses
from bot.tables.tables import Request
from bot.tables.view import TableView
from bot.words import commands as words
from bot.words import table
from engine.options import Level
from engine.refusal import Refusal


@app_commands.command(description=words.JOIN)
async def join(interaction: Interaction) -> None:
    async with answering(interaction) as context:
        await departed_host.join(context)


@app_commands.command(description=words.LEAVE)
async def leave(interaction: Interaction) -> None:
    async with answering(interaction) as context:
        await context.request(lobby.leave)


cpu = app_commands.Group(name="cpu", description=words.CPU)


@cpu.command(description=words.CPU_ADD)
@app_commands.describe(level=words.LEVEL_OF_ONE)
@app_commands.choices(level=autocomplete.fixed(words.LEVEL_CHOICES))
async def add(interaction: Interaction, level: str | None = None) -> None:
    async with answering(interaction) as context:
        add_cpu = partial(lobby.add_cpu, level=Level(level) if level else None)
        await departed_host.request(context, add_cpu)


@cpu.command(description=words.CPU_REMOVE)
async def remove(interaction: Interaction) -> None:
    async with answering(interaction) as context:
        await departed_host.request(context, lobby.remove_cpu)


@app_commands.command(description=words.START)
async def start(interaction: Interaction) -> None:
    async with answering(interaction) as context:
        await departed_host.request(context, lobby.start)


def _tap(request: Request) -> TapHandler:
    return lambda context, _: context.request(request)


async def _pick_seat(context: Context, key: str) -> None:
    if key == screens.ADD_SEAT:
        await context.request(lobby.add_seat)
    elif key in screens.CLOSED_SWITCH:
        await context.request(partial(lobby.set_closed, closed=key == screens.CLOSED_SWITCH[0]))
    elif key == screens.REMOVE_OPEN_SEAT:
        await context.request(partial(lobby.remove_seat, key=None))
    else:
        game = await context.game()
        lobby.require_host(game, context.caller)
        await context.open_from_menu(screens.seat_panel(game, lobby.entrant_for(game, key)))


async def _change_seat(context: Context, request: Request) -> None:
    await context.conclude(await context.commit(request), line(table.SEAT_CHANGED))


async def _set_level(context: Context, argument: str) -> None:
    level, _, key = argument.partition(":")
    await _change_seat(context, partial(lobby.set_level, key=key, level=Level(level)))


async def _set_clock(context: Context, value: str) -> None:
    if value in screens.AWAY_SWITCH:
        await context.request(
            partial(pauses.allow_away, allowed=screens.AWAY_SWITCH.index(value) == 0)
        )
    elif value in screens.HINT_SWITCH:
        await context.request(partial(hints.allow, hints=screens.HINT_SWITCH.index(value) == 0))
    elif value in screens.FRIENDLY_SWITCH:
        friendly = screens.FRIENDLY_SWITCH.index(value) == 0
        await context.request(partial(lobby.set_friendly, friendly=friendly))
    elif turns := screens.MISSED_TURNS.get(value):
        await context.request(partial(lobby.set_missed_turns, missed_turns=turns))
    else:
        await context.request(partial(lobby.set_clock, turn_seconds=times.turn_time(value)))


async def _settings(context: Context, game: TableView) -> Post:
    return settings.settings(
        game, await map_choice.entries(context.tables.server_maps, game.guild_id)
    )


async def _open_settings(context: Context, _: str) -> None:
    game = await context.game()
    lobby.require_host(game, context.caller)
    await context.reply.privately(await _settings(context, game))


async def _change_settings(context: Context, request: Request) -> None:
    try:
        game = await context.commit(request)
    except Refusal:
        await context.reply.reset_menus()
        raise
    await context.conclude(game, await _settings(context, game))


async def _set_option(context: Context, picked: str) -> None:
    name = context.control.argument if context.control else ""
    await _change_settings(
        context, partial(lobby.set_option, name=name, value=settings.value_of(name, picked))
    )


async def _set_map(context: Context, map_id: str) -> None:
    game_map = await map_choice.chosen(context.tables.server_maps, context.guild_id, map_id, None)
    await _change_settings(context, partial(lobby.set_map, game_map=game_map))


async def _swap_seats(context: Context, keys: str) -> None:
    key, _, other_key = keys.partition(":")
    await _change_seat(context, partial(lobby.swap_seats, key=key, other_key=other_key))


COMMANDS: Commands = (join, leave, cpu, start)
TAPS: Taps = {
    Verb.JOIN: lambda context, _: departed_host.join(context),
    Verb.LEAVE: _tap(lobby.leave),
    Verb.ADD_CPU: lambda context, _: departed_host.request(context, lobby.add_cpu),
    Verb.START: lambda context, _: departed_host.request(context, lobby.start),
    Verb.SOLO: _tap(lobby.start_solo),
    Verb.SETTINGS: _open_settings,
    Verb.SET_OPTION: _set_option,
    Verb.SET_MAP: _set_map,
    Verb.SWAP_SEATS: _swap_seats,
    Verb.SET_CLOCK: _set_clock,
    Verb.SEAT_MENU: _pick_seat,
    Verb.SET_LEVEL: _set_level,
    Verb.OPEN_SEAT: lambda context, key: _change_seat(context, partial(lobby.open_seat, key=key)),
    Verb.REMOVE_SEAT: lambda context, key: _change_seat(
        context, partial(lobby.remove_seat, key=key)
    ),
}
