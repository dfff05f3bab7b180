"""Cards, map, log, rules, help, speed and export. Spectators may use all but the cards."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

from discord import Interaction, app_commands

from bot.chat.handlers import advice, looking_back, pauses, personal
from bot.chat.messages.controls import Choice, Verb
from bot.chat.messages.post import Post
from bot.chat.messages.widgets import panel, text
from bot.chat.receiving import autocomplete
from bot.chat.receiving.context import Commands, Context, Taps, answering
from bot.chat.screens import board, hand, map_panels
from bot.chat.screens import log as log_screen
from bot.chat.screens.result import UPLOAD_LIMIT, record_file
from bot.parsing import lookup
from bot.tables.model.table import Speed
from bot.tables.rules import cpu_turns, moves
from bot.tables.view import TableView
from bot.words import commands as words
from bot.words import guide
from bot.words.board import speed_set
from bot.words.table import exported


async def _hand(context: Context) -> Post:
    game = await context.game()
    moves.seat_in_game(game, context.caller.user_id)
    return await hand.panel(context.tables, game, context.caller.user_id)


async def _zoom(context: Context, place: str = "", page: int = 0) -> Post:
    game = await context.game()
    view = game.view(context.caller.user_id)
    return await map_panels.zoom(game, view, place and lookup.place(view.board, place), page)


async def _log(context: Context, stop: int | None = None) -> Post:
    return await log_screen.page(context.tables, await context.game(), stop, context.caller.user_id)


async def _rules(context: Context) -> Post:
    game = await context.game_if_any()
    in_play = game and (game.is_open or context.control)
    return panel(text(*(guide.rules_of(game) if game and in_play else guide.general_rules())))


async def _help(_: Context) -> Post:
    return panel(text(guide.HELP))


async def _speeds(context: Context) -> Post:
    return _speed_panel(await context.game())


def _speed_panel(game: TableView) -> Post:
    return panel(text(speed_set(game.table.speed)), *board.speed_buttons(game))


@app_commands.command(description=words.CARDS)
async def cards(interaction: Interaction) -> None:
    async with answering(interaction) as context:
        await context.reply.privately(await _hand(context))


@app_commands.command(name="map", description=words.MAP)
@app_commands.describe(zoom=words.WHAT_TO_ZOOM)
@app_commands.autocomplete(zoom=autocomplete.places)
async def show_map(interaction: Interaction, zoom: str | None = None) -> None:
    async with answering(interaction) as context:
        game = await context.game()
        if zoom is not None:
            await context.reply.privately(await _zoom(context, zoom))
        elif game.is_open:
            await context.show(game)
        else:
            await context.reply.privately(await board.live(context.tables, game))


@app_commands.command(description=words.LOG)
async def log(interaction: Interaction) -> None:
    async with answering(interaction) as context:
        await context.reply.privately(await _log(context))


@app_commands.command(description=words.RULES)
async def rules(interaction: Interaction) -> None:
    async with answering(interaction) as context:
        await context.reply.privately(await _rules(context))


@app_commands.command(name="help", description=words.HELP)
async def show_help(interaction: Interaction) -> None:
    async with answering(interaction) as context:
        await context.reply.privately(await _help(context))


@app_commands.command(description=words.MAPS)
async def maps(interaction: Interaction) -> None:
    async with answering(interaction) as context:
        await context.reply.defer()
        own = await context.tables.server_maps.own_names(interaction.guild_id or 0)
        await context.reply.privately(await map_panels.all_maps(own))


@app_commands.command(description=words.EXPORT)
async def export(interaction: Interaction) -> None:
    async with answering(interaction) as context:
        game = await context.played_game()
        await context.reply.defer()
        record = await context.tables.record(game)
        upload = await asyncio.to_thread(record_file, game, record, UPLOAD_LIMIT)
        await context.reply.privately(Post(exported(game), uploads=[upload]))


MENU: dict[Verb, Callable[[Context], Awaitable[Post]]] = {
    Verb.ZOOM: _zoom,
    Verb.LOG: _log,
    Verb.SPEEDS: _speeds,
    Verb.HELP: _help,
    Verb.RULES: _rules,
    Verb.HINT: advice.hint_panel,
    Verb.STEP: looking_back.latest_step,
    Verb.DICE: looking_back.dice_panel,
    Verb.FOLLOW: looking_back.follow,
    Verb.NOTIFY: personal.notifications,
    Verb.AWAY: pauses.away_panel,
    Verb.PAUSE: pauses.pause_panel,
}


async def _open_menu_item(context: Context, item: str) -> None:
    await context.open_from_menu(await MENU[Verb(item)](context))


async def _open_close_up(context: Context, _: str) -> None:
    context.choice = Choice(close_up=True)
    await context.show_close_up(await context.game())


async def _show_cards(context: Context, _: str) -> None:
    await context.reply.privately(await _hand(context))


async def _show_regions(context: Context, _: str) -> None:
    game = await context.game()
    await context.reply.privately(await map_panels.regions(game, game.view(context.caller.user_id)))


async def _show_help(context: Context, _: str) -> None:
    await context.reply.privately(await _help(context))


async def _zoom_to(context: Context, value: str) -> None:
    place, _, page = value.partition(map_panels.PAGE_MARK)
    await context.reply.panel(await _zoom(context, place, int(page or 0)))


async def _page_log(context: Context, stop: str) -> None:
    await context.reply.panel(await _log(context, int(stop) if stop else None))


async def _set_speed(context: Context, speed: str) -> None:
    game = await context.commit(partial(cpu_turns.set_speed, speed=Speed(speed)))
    if context.reply.tapped_in_private:
        await context.conclude(game, _speed_panel(game))
    else:
        await context.show(game)


COMMANDS: Commands = (cards, show_map, log, rules, show_help, maps, export)
TAPS: Taps = {
    Verb.MENU: _open_menu_item,
    Verb.CLOSE_UP: _open_close_up,
    Verb.CARDS: _show_cards,
    Verb.REGIONS: _show_regions,
    Verb.HELP: _show_help,
    Verb.ZOOM: _zoom_to,
    Verb.LOG: _page_log,
    Verb.SPEED: _set_speed,
}
