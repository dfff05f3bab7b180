"""The `/cup` commands, and the buttons of a cup's live message."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import discord
from discord import Interaction, app_commands

from bot.chat.handlers import opening
from bot.chat.messages.controls import Verb
from bot.chat.messages.post import Post
from bot.chat.messages.widgets import line, panel, text
from bot.chat.receiving import autocomplete
from bot.chat.receiving.context import Commands, Context, Taps, answering, services_of
from bot.chat.screens import cups as screens
from bot.chat.sending import access
from bot.chat.sending.reply import UNREACHABLE
from bot.cups import requests
from bot.cups.cups import Cups, Request
from bot.cups.model import Cup, Format, Rules, Stage
from bot.cups.objections import CupObjection
from bot.cups.pairing import DUEL
from bot.tables.model.durations import DEFAULT_TURN
from bot.words import commands, labels, refusals
from bot.words import cup_commands as said
from bot.words import cups as words
from bot.words.plain import escape, tidy
from engine.absence import MISSES_ALLOWED
from engine.options import Start
from engine.refusal import Refusal

group = app_commands.Group(name="cup", description=said.CUP)


@group.command(name="new", description=said.NEW)
@app_commands.rename(kind="format", map_name="map")
@app_commands.describe(
    name=said.WHAT_NAME,
    kind=said.WHICH_FORMAT,
    table=said.HOW_MANY_SEATS,
    map_name=commands.WHICH_MAP,
    turn_time=said.HOW_LONG_A_TURN,
    missed_turns=commands.HOW_MANY_MISSED_TURNS,
    away=said.WHETHER_AWAY,
    friendly=commands.WHETHER_FRIENDLY,
)
@app_commands.autocomplete(map_name=autocomplete.maps, turn_time=autocomplete.turn_times)
@app_commands.choices(kind=autocomplete.fixed(said.FORMATS.messages))
@partial(opening.with_game_options, without=("teams",))
async def new(
    interaction: Interaction,
    /,
    *,
    name: app_commands.Range[str, 1, words.NAME_LIMIT],
    kind: str = Format.KNOCKOUT.value,
    table: app_commands.Range[int, 2, 6] = DUEL,
    map_name: str | None = None,
    turn_time: str | None = None,
    missed_turns: app_commands.Range[int, 1, 3] = MISSES_ALLOWED,
    away: bool = False,
    friendly: bool = False,
    **chosen: Any,
) -> None:
    async with answering(interaction) as context:
        defaults = await context.tables.preferences.of_server(context.guild_id)
        game_map, options, seconds = await opening.terms(
            context, defaults, map_name, turn_time, chosen, Start.BALANCED
        )
        if turn_time is not None and seconds is None:
            raise Refusal(CupObjection.CUP_NEEDS_CLOCK)
        if not (name := tidy(name, words.NAME_LIMIT)):
            raise Refusal(CupObjection.CUP_NEEDS_NAME)
        if not isinstance(interaction.channel, discord.TextChannel):
            raise Refusal(CupObjection.CUP_NEEDS_THREADS)
        _require_permissions(context)
        cup = await _cups(context).open(
            context.caller,
            guild_id=context.guild_id,
            channel_id=interaction.channel.id,
            name=name,
            game_map=game_map,
            rules=Rules(
                format=Format(kind),
                seats=table,
                options=options,
                turn_seconds=seconds or DEFAULT_TURN,
                allow_away=away,
                missed_turns=missed_turns,
                friendly=friendly,
            ),
        )
        await _tell(context, cup, said.OPENED)


@group.command(description=said.JOIN)
async def join(interaction: Interaction) -> None:
    async with answering(interaction) as context:
        await _join(context)


@group.command(description=said.LEAVE)
async def leave(interaction: Interaction) -> None:
    async with answering(interaction) as context:
        await _leave(context)


@group.command(description=said.START)
async def start(interaction: Interaction) -> None:
    async with answering(interaction) as context:
        await _start(context)


@group.command(description=said.SHOW)
async def show(interaction: Interaction) -> None:
    async with answering(interaction) as context:
        await _show(context)


@group.command(description=said.EXPORT)
async def export(interaction: Interaction) -> None:
    async with answering(interaction) as context:
        cup = await _cups(context).catch_up((await _cup(context)).id)
        await context.reply.privately(Post(words.heading(cup), uploads=[screens.export_file(cup)]))


@group.command(description=said.DROP)
@app_commands.describe(player=said.WHOM_TO_DROP)
async def drop(interaction: Interaction, player: discord.User) -> None:
    async with answering(interaction) as context:
        await _request(context, partial(requests.drop, user_id=player.id), said.DONE)


@group.command(description=said.RESTART)
@app_commands.describe(player=said.WHOSE_GAME)
async def restart(interaction: Interaction, player: discord.User | None = None) -> None:
    async with answering(interaction) as context:
        user_id, here = player.id if player else None, interaction.channel_id
        await _request(
            context, partial(requests.restart, user_id=user_id, thread_id=here), said.DONE
        )


@group.command(description=said.CANCEL)
async def cancel(interaction: Interaction) -> None:
    async with answering(interaction) as context:
        cup = await _cup(context)
        requests.require_organiser(cup, context.caller)
        if not cup.players:
            await _cancel(context)
            return
        yes = screens.control(Verb.CUP_CANCEL, cup)
        await context.reply.panel(screens.confirmation(said.CONFIRM_CANCEL, said.CANCEL_CUP, yes))


async def awarding(context: Context) -> Cup | None:
    """The running cup that `/award` means here, if the channel has no running game outside it."""
    game = await context.game_if_any()
    if game and game.is_open and not game.table.cup:
        return None
    cup_id = await _cup_id(context)
    cup = await _cups(context).store.cup(cup_id) if cup_id else None
    if cup is None or cup.stage is not Stage.RUNNING:
        return None
    requests.require_organiser(cup, context.caller)
    context.caller = replace(context.caller, moderator=True)
    return cup


async def ask_to_award(context: Context, cup: Cup, user_id: int | None) -> None:
    if user_id is None:
        raise Refusal(CupObjection.WHICH_CUP_GAME)
    match, seed = requests.match_to_award(cup, context.caller, user_id)
    question = said.CONFIRM_AWARD.format(name=escape(cup.players[seed].name))
    yes = screens.control(Verb.CUP_AWARD, cup, user_id, match.number)
    await context.reply.panel(screens.confirmation(question, labels.AWARD, yes))


async def _award(context: Context, argument: str) -> None:
    cup_id, user_id, number = map(int, argument.split(":"))
    await _tell(
        context, await _cups(context).award(cup_id, context.caller, user_id, number), said.DONE
    )


async def _join(context: Context, _: str = "") -> None:
    username = context.interaction.user.name
    await _request(context, partial(requests.join, username=username), said.JOINED)


async def _leave(context: Context, _: str = "") -> None:
    cup = await _cup(context)
    if cup.stage is not Stage.RUNNING:
        await _request(context, partial(requests.leave, stage=Stage.SIGN_UP), said.LEFT)
        return
    requests.seed_in(cup, context.caller.user_id, CupObjection.NOT_IN_CUP)
    yes = screens.control(Verb.CUP_WITHDRAW, cup)
    await context.reply.privately(screens.confirmation(said.CONFIRM_LEAVE, said.WITHDRAW, yes))


async def _withdraw(context: Context, _: str) -> None:
    await _request(context, partial(requests.leave, stage=Stage.RUNNING), said.LEFT)


async def _start(context: Context, _: str = "") -> None:
    cup = await _cup(context)
    requests.require_organiser(cup, context.caller)
    if context.interaction.channel_id == cup.channel_id:
        _require_permissions(context)
    await _tell(context, await _cups(context).start(cup.id, context.caller), said.STARTED)


async def _cancel(context: Context, _: str = "") -> None:
    await _request(context, requests.cancel, said.DONE)


async def _show(context: Context, _: str = "") -> None:
    interaction = context.interaction
    cup = await _cups(context).refresh((await _cup(context)).id, context.caller)
    notes = words.own_games(cup, context.caller.user_id) if cup.matches else []
    if interaction.channel_id == cup.channel_id and (lack := access.missing_for(interaction)):
        refusal = Refusal(CupObjection.CUP_NEEDS_PERMISSIONS, missing=lack)
        notes.insert(0, refusals.explain(refusal, None))
    await context.reply.privately(await screens.live(cup, *notes))


async def _own_games(context: Context, _: str) -> None:
    lines = words.own_games(await _cup(context), context.caller.user_id)
    await context.reply.privately(panel(text(*lines)))


async def _rules(context: Context, _: str) -> None:
    await context.reply.privately(panel(text(*words.rules(await _cup(context)))))


def _cups(context: Context) -> Cups:
    return services_of(context.interaction).cups


async def _cup_id(context: Context) -> int | None:
    """The tapped cup, that of this thread's game, or else the latest in this channel."""
    if context.control and not context.control.game_id:
        return int(context.control.argument.partition(":")[0])
    channel = context.interaction.channel
    if not isinstance(channel, discord.Thread):
        return await _cups(context).store.latest_in(context.interaction.channel_id or 0)
    if (game := await context.game_if_any()) and game.table.cup:
        return game.table.cup.cup_id
    return await _cups(context).store.latest_in(channel.parent_id)


async def _cup(context: Context) -> Cup:
    cup = await _cups(context).store.cup(await _cup_id(context) or 0)
    if cup.guild_id != context.guild_id:
        raise Refusal(CupObjection.NO_CUP)
    return cup


async def _request(context: Context, request: Request, answer: str) -> None:
    cup = await _cups(context).request((await _cup(context)).id, context.caller, request)
    await _tell(context, cup, answer)


async def _tell(context: Context, cup: Cup, answer: str) -> None:
    with suppress(*UNREACHABLE):
        await context.reply.panel(line(answer))
    await services_of(context.interaction).cup_runner.show(cup.id)


def _require_permissions(context: Context) -> None:
    granted = context.interaction.app_permissions
    lacking = [*access.missing(granted, in_thread=False), *access.missing_for_threads(granted)]
    if lacking:
        raise Refusal(CupObjection.CUP_NEEDS_PERMISSIONS, missing=list(dict.fromkeys(lacking)))


COMMANDS: Commands = (group,)
TAPS: Taps = {
    Verb.CUP_JOIN: _join,
    Verb.CUP_LEAVE: _leave,
    Verb.CUP_WITHDRAW: _withdraw,
    Verb.CUP_START: _start,
    Verb.CUP_CANCEL: _cancel,
    Verb.CUP_AWARD: _award,
    Verb.CUP_SHOW: _show,
    Verb.CUP_GAMES: _own_games,
    Verb.CUP_RULES: _rules,
}
