"""Filling a lobby and starting the game."""

from functools import partial

from discord import Interaction, app_commands

from bot.chat.handlers import departed_host
from bot.chat.handlers.opening import new as new
from bot.chat.messages.controls import Verb
from bot.chat.messages.post import Post
from bot.chat.messages.widgets import line
from bot.chat.receiving import autocomplete
from bot.chat.receiving.context import Commands, TapHandler, Taps, Visit, attend
from bot.chat.screens import lobby as screens
from bot.chat.screens import settings
from bot.parsing import map_choice, times
from bot.tables.model.game import Game
from bot.tables.rules import hints, lobby, pauses
from bot.tables.tables import Request
from bot.words import commands as words
from bot.words.table import SEAT_CHANGED
from engine.options import Level
from engine.refusal import Refusal


@app_commands.command(description=words.JOIN)
async def join(interaction: Interaction) -> None:
    async with attend(interaction) as visit:
        await visit.request(lobby.join)


@app_commands.command(description=words.LEAVE)
async def leave(interaction: Interaction) -> None:
    async with attend(interaction) as visit:
        await visit.request(lobby.leave)


cpu = app_commands.Group(name="cpu", description=words.CPU)


@cpu.command(description=words.CPU_ADD)
@app_commands.describe(level=words.LEVEL_OF_ONE)
@app_commands.choices(level=autocomplete.fixed(words.LEVEL_CHOICES))
async def add(interaction: Interaction, level: str | None = None) -> None:
    async with attend(interaction) as visit:
        add_cpu = partial(lobby.add_cpu, level=Level(level) if level else None)
        await departed_host.request(visit, add_cpu)


@cpu.command(description=words.CPU_REMOVE)
async def remove(interaction: Interaction) -> None:
    async with attend(interaction) as visit:
        await departed_host.request(visit, lobby.remove_cpu)


@app_commands.command(description=words.START)
async def start(interaction: Interaction) -> None:
    async with attend(interaction) as visit:
        await departed_host.request(visit, lobby.start)


def _tap(request: Request) -> TapHandler:
    return lambda visit, _: visit.request(request)


async def _pick_seat(visit: Visit, key: str) -> None:
    if key == screens.ADD_SEAT:
        await visit.request(lobby.add_seat)
    elif key == screens.REMOVE_OPEN_SEAT:
        await visit.request(partial(lobby.remove_seat, key=None))
    else:
        game = await visit.game()
        lobby.require_host(game, visit.caller)
        await visit.open_from_menu(screens.seat_panel(game, lobby.entrant_for(game, key)))


async def _change_seat(visit: Visit, request: Request) -> None:
    await visit.conclude(await visit.commit(request), line(SEAT_CHANGED))


async def _set_level(visit: Visit, argument: str) -> None:
    level, _, key = argument.partition(":")
    await _change_seat(visit, partial(lobby.set_level, key=key, level=Level(level)))


async def _set_clock(visit: Visit, value: str) -> None:
    if value in screens.AWAY_SWITCH:
        await visit.request(
            partial(pauses.allow_away, allowed=screens.AWAY_SWITCH.index(value) == 0)
        )
    elif value in screens.HINT_SWITCH:
        await visit.request(partial(hints.allow, hints=screens.HINT_SWITCH.index(value) == 0))
    else:
        await visit.request(partial(lobby.set_clock, turn_seconds=times.turn_time(value)))


async def _settings(visit: Visit, game: Game) -> Post:
    return settings.settings(game, await map_choice.entries(visit.tables.shelf, game.guild_id))


async def _open_settings(visit: Visit, _: str) -> None:
    game = await visit.game()
    lobby.require_host(game, visit.caller)
    await visit.reply.privately(await _settings(visit, game))


async def _adjust(visit: Visit, request: Request) -> None:
    try:
        game = await visit.commit(request)
    except Refusal:
        await visit.reply.reset_menus()
        raise
    await visit.conclude(game, await _settings(visit, game))


async def _set_option(visit: Visit, picked: str) -> None:
    name = visit.control.argument if visit.control else ""
    await _adjust(
        visit, partial(lobby.set_option, name=name, value=settings.value_of(name, picked))
    )


async def _set_map(visit: Visit, map_id: str) -> None:
    game_map = await map_choice.chosen(visit.tables.shelf, visit.guild_id, map_id, None)
    await _adjust(visit, partial(lobby.set_map, game_map=game_map))


async def _swap_seats(visit: Visit, keys: str) -> None:
    key, _, other_key = keys.partition(":")
    await _change_seat(visit, partial(lobby.swap_seats, key=key, other_key=other_key))


COMMANDS: Commands = (join, leave, cpu, start)
TAPS: Taps = {
    Verb.JOIN: _tap(lobby.join),
    Verb.LEAVE: _tap(lobby.leave),
    Verb.ADD_CPU: lambda visit, _: departed_host.request(visit, lobby.add_cpu),
    Verb.START: lambda visit, _: departed_host.request(visit, lobby.start),
    Verb.SOLO: _tap(lobby.start_solo),
    Verb.SETTINGS: _open_settings,
    Verb.SET_OPTION: _set_option,
    Verb.SET_MAP: _set_map,
    Verb.SWAP_SEATS: _swap_seats,
    Verb.SET_CLOCK: _set_clock,
    Verb.SEAT_MENU: _pick_seat,
    Verb.SET_LEVEL: _set_level,
    Verb.OPEN_SEAT: lambda visit, key: _change_seat(visit, partial(lobby.open_seat, key=key)),
    Verb.REMOVE_SEAT: lambda visit, key: _change_seat(visit, partial(lobby.remove_seat, key=key)),
}
