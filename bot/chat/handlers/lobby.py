"""Opening a lobby, filling it and starting the game."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import discord
from discord import Interaction, app_commands

from bot.chat import autocomplete, lookup
from bot.chat.controls import Verb
from bot.chat.screens import lobby as screens
from bot.chat.screens.widgets import line
from bot.chat.slips import Slip
from bot.chat.visit import Commands, TapHandler, Taps, Visit, attend
from bot.chat.words import commands as words
from bot.chat.words.table import SEAT_CHANGED
from bot.tables import lobby
from bot.tables.tables import Request
from engine.options import Level, Options, Setup
from engine.refusal import Refusal
from maps import DEFAULT_MAP, load_builtin


def _choices(labels: Mapping[Any, str]) -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name=label, value=str(value)) for value, label in labels.items()]


def _require_permissions(interaction: Interaction) -> None:
    in_thread = isinstance(interaction.channel, discord.Thread)
    sending = "send_messages_in_threads" if in_thread else "send_messages"
    granted = interaction.app_permissions
    missing = [
        name for name in ("view_channel", sending, "attach_files") if not getattr(granted, name)
    ]
    if missing:
        raise Refusal(Slip.MISSING_PERMISSIONS, missing=missing)


@app_commands.command(description=words.NEW)
@app_commands.rename(map_name="map")
@app_commands.describe(
    map_name=words.WHICH_MAP,
    rules=words.WHICH_RULES,
    setup=words.WHICH_SETUP,
    cpus=words.HOW_MANY_CPUS,
    level=words.WHICH_LEVEL,
)
@app_commands.autocomplete(map_name=autocomplete.maps)
@app_commands.choices(
    rules=_choices(words.PRESET_CHOICES),
    setup=_choices(words.SETUP_CHOICES),
    level=_choices(words.LEVEL_CHOICES),
)
async def new(
    interaction: Interaction,
    map_name: str = DEFAULT_MAP,
    rules: str | None = None,
    setup: str = Setup.QUICK.value,
    cpus: app_commands.Range[int, 0, 5] = 0,
    level: str = Level.NORMAL.value,
) -> None:
    async with attend(interaction) as visit:
        if interaction.guild_id is None or interaction.channel_id is None:
            raise Refusal(Slip.NOT_IN_SERVER)
        _require_permissions(interaction)
        game_map = load_builtin(lookup.map_id(map_name))
        game = await visit.tables.open(
            visit.caller,
            guild_id=interaction.guild_id,
            channel_id=interaction.channel_id,
            game_map=game_map,
            options=Options(rules or game_map.default_rules, Setup(setup)),
            cpus=cpus,
            level=Level(level),
        )
        await visit.show(game)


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
@app_commands.choices(level=_choices(words.LEVEL_CHOICES))
async def add(interaction: Interaction, level: str | None = None) -> None:
    async with attend(interaction) as visit:
        await visit.request(partial(lobby.add_cpu, level=Level(level) if level else None))


@cpu.command(description=words.CPU_REMOVE)
async def remove(interaction: Interaction) -> None:
    async with attend(interaction) as visit:
        await visit.request(lobby.remove_cpu)


@app_commands.command(description=words.START)
async def start(interaction: Interaction) -> None:
    async with attend(interaction) as visit:
        await visit.request(lobby.start)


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


COMMANDS: Commands = (new, join, leave, cpu, start)
TAPS: Taps = {
    Verb.JOIN: _tap(lobby.join),
    Verb.LEAVE: _tap(lobby.leave),
    Verb.ADD_CPU: _tap(lobby.add_cpu),
    Verb.START: _tap(lobby.start),
    Verb.SOLO: _tap(lobby.start_solo),
    Verb.SEAT_MENU: _pick_seat,
    Verb.SET_LEVEL: _set_level,
    Verb.OPEN_SEAT: lambda visit, key: _change_seat(visit, partial(lobby.open_seat, key=key)),
    Verb.REMOVE_SEAT: lambda visit, key: _change_seat(visit, partial(lobby.remove_seat, key=key)),
}
