"""`/learn`, and the button that offers it in someone's first lobby."""

import asyncio
from functools import partial

import discord
from discord import Interaction, app_commands

from bot.chat.handlers import opening
from bot.chat.messages.controls import Verb
from bot.chat.messages.post import Post
from bot.chat.receiving.context import Commands, Context, Taps, answering, services_of
from bot.tables.concurrency.locks import Locks
from bot.tables.rules import ending, learning, lobby
from bot.tables.view import TableView
from bot.words import lessons as words
from bot.words.input_reasons import InputReason
from engine.refusal import Refusal
from maps import GameMap, load_builtin

_LEARNERS = Locks()


@app_commands.command(description=words.COMMAND)
async def learn(interaction: Interaction) -> None:
    async with answering(interaction) as context:
        await _learn(context)


async def _learn(context: Context, _: str = "") -> None:
    # Or the second of two quick taps would miss the first one's game, and then replace it.
    async with _LEARNERS[context.caller.user_id]:
        await _start_or_go_on(context)


async def _start_or_go_on(context: Context) -> None:
    tables, caller, guild_id = context.tables, context.caller, context.guild_id
    for game in await tables.open_games_of(caller.user_id):
        if game.guild_id == guild_id and learning.is_learning(game, caller.user_id):
            await _go_on_with(context, game)
            return
    game_map = await asyncio.to_thread(load_builtin, learning.MAP_ID)
    seed = await asyncio.to_thread(learning.seed_for, game_map.board, lobby.new_seed())
    game_id = await _lobby(context, game_map)
    game = await tables.submit(
        game_id, caller, partial(learning.begin, game_map=game_map, seed=seed)
    )
    await opening.present(context, game)


async def _go_on_with(context: Context, game: TableView) -> None:
    if game.channel_id == context.interaction.channel_id:
        await context.show(game, redraw=True)
    else:
        await context.reply.privately(Post(words.already_learning(game.channel_id)))


async def _lobby(context: Context, game_map: GameMap) -> int:
    """The id of a lobby that is the caller's alone: in a thread, if this channel is taken."""
    tables, user_id = context.tables, context.caller.user_id
    here = await tables.view_in(context.interaction.channel_id or 0)
    if here and learning.is_own_lobby(here, user_id):
        return here.id
    if here and learning.is_untouched_solo(here, user_id):
        await tables.apply(here.id, partial(learning.close_untouched_solo, user_id=user_id))
        await services_of(context.interaction).courier.deliver(here.id)
        here = await tables.view(here.id)
    is_taken = (
        here is not None
        and here.is_open
        and not (ending.is_empty_lobby(here) or learning.gives_way(here, user_id, tables.now()))
    )
    if is_taken and not isinstance(context.interaction.channel, discord.TextChannel):
        raise Refusal(InputReason.NO_ROOM_TO_LEARN)
    defaults = await tables.preferences.of_server(context.guild_id)
    try:
        channel_id, thread = await opening.prepare_channel(
            context, game_map, in_thread=is_taken or defaults.threads
        )
    except Refusal as refusal:
        if is_taken and refusal.reason is InputReason.MISSING_FOR_THREAD:
            raise Refusal(InputReason.NO_ROOM_TO_LEARN) from refusal
        raise
    opened = await tables.open(
        context.caller,
        guild_id=context.guild_id,
        channel_id=channel_id,
        game_map=game_map,
        options=learning.OPTIONS,
        thread=thread,
    )
    return opened.id


COMMANDS: Commands = (learn,)
TAPS: Taps = {Verb.LEARN: _learn}
