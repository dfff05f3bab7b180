"""`/challenge`, and declining one. To accept is to join."""

from functools import partial
from typing import Any

import discord
from discord import Interaction, app_commands

from bot.chat.handlers import opening
from bot.chat.messages.controls import Verb
from bot.chat.receiving import autocomplete
from bot.chat.receiving.context import Commands, Context, Taps, answering
from bot.chat.sending import access
from bot.tables.rules import challenges, lobby
from bot.words import challenges as words
from bot.words import commands, threads
from bot.words.input_reasons import InputReason
from bot.words.plain import display_name
from engine.options import Options, Start
from engine.refusal import Refusal
from maps import GameMap
from maps.translated import translated

Person = discord.User | discord.Member


@app_commands.command(description=words.CHALLENGE)
@app_commands.rename(map_name="map")
@app_commands.describe(
    opponent=words.WHOM_TO_CHALLENGE,
    **dict.fromkeys(("opponent2", "opponent3", "opponent4", "opponent5"), words.WHOM_ELSE),
    play=words.WHETHER_TO_PLAY,
    map_name=commands.WHICH_MAP,
    turn_time=commands.HOW_LONG_A_TURN,
    thread=commands.WHETHER_THREAD,
    friendly=commands.WHETHER_FRIENDLY,
)
@app_commands.autocomplete(map_name=autocomplete.maps, turn_time=autocomplete.turn_times)
@opening.with_game_options
async def challenge(
    interaction: Interaction,
    /,
    *,
    opponent: discord.User | None = None,
    opponent2: discord.User | None = None,
    opponent3: discord.User | None = None,
    opponent4: discord.User | None = None,
    opponent5: discord.User | None = None,
    play: bool = True,
    map_name: str | None = None,
    turn_time: str | None = None,
    thread: bool | None = None,
    friendly: bool = False,
    **chosen: Any,
) -> None:
    async with answering(interaction) as context:
        defaults = await context.tables.preferences.of_server(context.guild_id)
        game_map, options, seconds = await opening.terms(
            context, defaults, map_name, turn_time, chosen, Start.BALANCED
        )
        named = list(filter(None, (opponent, opponent2, opponent3, opponent4, opponent5)))
        players = _players(context, named, plays=play)
        lobby.require_room(game_map, options.teams, len(players))
        with await context.speaking_in_public():
            name = _thread_name(list(players.values()), options, game_map)
        channel_id, own_thread = await opening.prepare_channel(
            context,
            game_map,
            in_thread=(defaults.threads or await _is_busy(context)) if thread is None else thread,
            name=name,
        )
        opened = await context.tables.open(
            context.caller,
            guild_id=context.guild_id,
            channel_id=channel_id,
            game_map=game_map,
            options=options,
            turn_seconds=seconds,
            clock_chosen=True,
            friendly=friendly,
            thread=own_thread,
            arrange=partial(challenges.issue, players=list(players)),
        )
        await opening.present(context, opened)


def _thread_name(names: list[str], options: Options, game_map: GameMap) -> str | None:
    """None while a seat is open to anyone."""
    if len(names) < challenges.fewest_seats(options):
        return None
    size = options.teams.seats // options.teams.number if options.teams else 1
    sides = (names[start : start + size] for start in range(0, len(names), size))
    return threads.name(sides, translated(game_map).name)


def _players(context: Context, named: list[discord.User], *, plays: bool) -> dict[int, str]:
    """Their names by id, in the order that makes the teams."""
    interaction = context.interaction
    if plays and named and set(named) == {interaction.user}:
        raise Refusal(InputReason.CHALLENGES_SELF)
    for each in named:
        if each.bot:
            raise Refusal(InputReason.CHALLENGES_BOT)
        if not access.may_view(each, interaction.channel):
            raise Refusal(InputReason.CANNOT_SEE_CHANNEL, typed=each.display_name)
    people: list[Person] = [*named, interaction.user] if plays else [*named]
    return {each.id: display_name(each.display_name) for each in people}


async def _is_busy(context: Context) -> bool:
    game = await context.game_if_any()
    return game is not None and game.is_open


COMMANDS: Commands = (challenge,)
TAPS: Taps = {Verb.DECLINE: lambda context, _: context.request(challenges.decline)}
