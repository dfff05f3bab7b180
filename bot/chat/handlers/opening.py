"""`/new` and the Rematch button, which open a lobby in this channel or in a new thread."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from inspect import Parameter, signature
from typing import Any, TypeVar

import discord
from discord import Interaction, app_commands

from bot.chat.handlers import departed_host
from bot.chat.messages.controls import Verb
from bot.chat.messages.post import Post
from bot.chat.messages.widgets import line
from bot.chat.receiving import autocomplete
from bot.chat.receiving.context import Commands, Context, Taps, answering, services_of
from bot.chat.sending import access
from bot.chat.sending.reply import UNREACHABLE
from bot.chat.sending.threads import A_WEEK_OF_MINUTES as A_WEEK_OF_MINUTES
from bot.chat.sending.threads import create as create_thread
from bot.parsing import map_choice, times
from bot.tables.model.game_facts import GameFacts
from bot.tables.model.server_defaults import ServerDefaults
from bot.tables.model.table import OwnThread
from bot.tables.rules import ending, learning, lobby, threads
from bot.tables.storage.store import Unreadable
from bot.tables.view import TableView
from bot.words import commands as words
from bot.words import languages, table
from bot.words.input_reasons import InputReason
from bot.words.options import WORDS
from bot.words.table import thread_name
from bot.words.threads import notice
from engine.absence import MISSES_ALLOWED
from engine.options import OPTIONS, Level, Options, Start
from engine.refusal import Refusal
from maps import GameMap
from maps.translated import translated

_Callback = TypeVar("_Callback", bound=Callable[..., Any])


def with_game_options(callback: _Callback, without: tuple[str, ...] = ()) -> _Callback:
    """Replaces `**chosen` with a parameter for each game option, in the signature that
    discord.py reads. An option that the user leaves out arrives as None."""
    added = []
    for name, said in WORDS.items():
        if name in without:
            continue
        spec = OPTIONS[name]
        kind: Any = spec.kind
        app_commands.describe(**{name: said.description})(callback)
        if spec.limits:
            kind = app_commands.Range[int, *spec.limits]
        elif spec.choices:
            kind, labels = str, {each: said.labels[each] for each in spec.choices}
            app_commands.choices(**{name: autocomplete.fixed(labels)})(callback)
        added.append(Parameter(name, Parameter.KEYWORD_ONLY, default=None, annotation=kind | None))
    written = signature(callback)
    *own, _ = written.parameters.values()
    after_map = list(written.parameters).index("map_name") + 1
    rules, setup, *rest = added
    shown = [*own[:after_map], rules, setup, *own[after_map:], *rest]
    vars(callback)["__signature__"] = written.replace(parameters=shown)
    return callback


@app_commands.command(description=words.NEW)
@app_commands.rename(map_name="map")
@app_commands.describe(
    map_name=words.WHICH_MAP,
    cpus=words.HOW_MANY_CPUS,
    level=words.WHICH_LEVEL,
    turn_time=words.HOW_LONG_A_TURN,
    away=words.WHETHER_AWAY,
    thread=words.WHETHER_THREAD,
    hints=words.WHETHER_HINTS,
    friendly=words.WHETHER_FRIENDLY,
    missed_turns=words.HOW_MANY_MISSED_TURNS,
)
@app_commands.autocomplete(map_name=autocomplete.maps, turn_time=autocomplete.turn_times)
@app_commands.choices(level=autocomplete.fixed(words.LEVEL_CHOICES))
@with_game_options
async def new(
    interaction: Interaction,
    /,
    map_name: str | None = None,
    *,
    cpus: app_commands.Range[int, 0, 5] = 0,
    level: str = Level.NORMAL.value,
    turn_time: str | None = None,
    away: bool = True,
    thread: bool | None = None,
    hints: bool | None = None,
    friendly: bool = False,
    missed_turns: app_commands.Range[int, 1, 3] = MISSES_ALLOWED,
    **chosen: Any,
) -> None:
    async with answering(interaction) as context:
        if interaction.guild_id is None or interaction.channel_id is None:
            raise Refusal(InputReason.NOT_IN_SERVER)
        defaults = await context.tables.preferences.of_server(interaction.guild_id)
        game_map, options, seconds = await terms(context, defaults, map_name, turn_time, chosen)
        # Checked first, so that no thread is created for a game that would be refused.
        lobby.require_room(game_map, options.teams, 1 + cpus)
        in_thread = defaults.threads if thread is None else thread
        channel_id, own_thread = await prepare_channel(context, game_map, in_thread=in_thread)
        opened = await context.tables.open(
            context.caller,
            guild_id=context.guild_id,
            channel_id=channel_id,
            game_map=game_map,
            options=options,
            cpus=cpus,
            level=Level(level),
            turn_seconds=seconds,
            clock_chosen=turn_time is not None,
            allow_away=away,
            hints=hints,
            friendly=friendly,
            missed_turns=missed_turns,
            thread=own_thread,
            offers_guide=not await context.tables.has_played(context.caller.user_id),
            start_chosen=chosen.get("start") is not None or defaults.start is Start.PLAIN,
        )
        await present(context, opened)


async def terms(
    context: Context,
    defaults: ServerDefaults,
    map_name: str | None,
    turn_time: str | None,
    chosen: dict[str, Any],
    start: Start = Start.PLAIN,
) -> tuple[GameMap, Options, int | None]:
    """The map, the options and the seconds of a turn: as typed, or else the server's defaults."""
    tables, guild_id = context.tables, context.guild_id
    given = {name: value for name, value in chosen.items() if value is not None}
    game_map = await map_choice.chosen(tables.server_maps, guild_id, map_name, defaults.map_id)
    seconds = defaults.turn_seconds if turn_time is None else times.turn_time(turn_time)
    options = Options.from_json({"rules": game_map.default_rules, "start": start} | given)
    return game_map, options, seconds


async def prepare_channel(
    context: Context, game_map: GameMap, *, in_thread: bool, name: str | None = None
) -> tuple[int, OwnThread | None]:
    """The channel for a new lobby, and its thread if the bot made it. `name` is for a new one."""
    if in_thread and not name:
        with await context.speaking_in_public():
            name = thread_name(context.caller.name, translated(game_map).name)
    here = context.interaction.channel_id or 0
    channel_id = await _venue(context, name or "", in_thread)
    own_thread = await _clear_channel(context, channel_id)
    return channel_id, own_thread if channel_id == here else OwnThread(parent_id=here)


async def present(context: Context, opened: GameFacts) -> None:
    game = context.tables.view_for(opened, context.caller.user_id)
    is_here = game.channel_id == context.interaction.channel_id
    await (context.show(game) if is_here else _invite(context, game))


async def _venue(context: Context, name: str, wants_thread: bool) -> int:
    """Returns the id of the game's channel: a new thread if wanted and possible, else this one."""
    channel, granted = context.interaction.channel, context.interaction.app_permissions
    if not wants_thread or not isinstance(channel, discord.TextChannel):
        await access.require_posting(context.interaction)
        return context.interaction.channel_id or 0
    missing = access.missing(granted, in_thread=True)
    if not granted.create_public_threads:
        missing = [*missing, "create_public_threads"]
    if missing:
        raise Refusal(InputReason.MISSING_FOR_THREAD, missing=missing)
    await context.tables.require_room(context.guild_id)
    try:
        made = await create_thread(channel, name)
    except discord.HTTPException as error:
        raise Refusal(InputReason.NO_THREAD, typed=error.text or str(error.status)) from error
    return made.id


async def _clear_channel(context: Context, channel_id: int) -> OwnThread | None:
    """Closes an empty lobby or a guided game that gives way. Returns the bot's own thread."""
    if channel_id == context.interaction.channel_id:
        await departed_host.unseat(context)
    user_id = context.caller.user_id
    with suppress(Unreadable):
        latest = await context.tables.view_in(channel_id)
        if latest and ending.is_empty_lobby(latest):
            await context.tables.apply(latest.id, ending.close_empty_lobby)
            await services_of(context.interaction).courier.deliver(latest.id)
        elif latest and learning.gives_way(latest, user_id, context.tables.now()):
            await context.tables.apply(latest.id, partial(learning.give_way, user_id=user_id))
            await services_of(context.interaction).courier.deliver(latest.id)
        return threads.for_next_game(latest.table.thread) if latest else None
    return None


async def _invite(context: Context, game: TableView) -> None:
    """Posts the notice that follows the game from the parent channel."""
    with languages.speaking(game.table.language):
        post, channel = Post(notice(game)), context.interaction.channel
    message_id = await context.reply.try_in_public(post)
    if message_id is None:
        await context.reply.privately(post)
        if isinstance(channel, discord.TextChannel) and not context.reply.is_in_doubt:
            with suppress(*UNREACHABLE):
                message_id = (await channel.send(**post.for_sending())).id
    if message_id is not None:
        await context.tables.apply(game.id, partial(threads.set_notice, message_id=message_id))
    await services_of(context.interaction).courier.deliver(game.id)


async def _rematch(context: Context, _: str) -> None:
    """The first tap opens a lobby with the same settings. Later taps join that lobby."""
    before, tables = await context.game(), context.tables
    if not before.hosted_or_sat(context.caller.user_id):
        raise Refusal(InputReason.NOT_YOUR_REMATCH)
    latest = await tables.view_in(before.channel_id)
    played = before.seat_of(context.caller.user_id) is not None
    if played and latest and latest.is_open and latest.table.rematch_of == before.id:
        await context.tell(
            await tables.submit(latest.id, context.caller, lobby.join), line(table.JOINED)
        )
        return
    await access.require_posting(context.interaction)
    game_map = await tables.server_maps.get(before.guild_id, before.map.id)
    if game_map is None:
        raise Refusal(InputReason.MAP_REMOVED)
    await _clear_channel(context, before.channel_id)
    opened = await tables.rematch(context.caller, before, game_map)
    await context.show(tables.view_for(opened, context.caller.user_id))


COMMANDS: Commands = (new,)
TAPS: Taps = {Verb.REMATCH: _rematch}
