"""`/odds` and `/hint`."""

import asyncio
import logging
from functools import partial

from discord import Interaction, app_commands

from bot.chat.messages.controls import Control, Verb
from bot.chat.messages.post import Item, Post
from bot.chat.messages.widgets import button, line, panel, row, text
from bot.chat.receiving import autocomplete
from bot.chat.receiving.context import Commands, Context, Taps, answering
from bot.parsing import lookup
from bot.tables.concurrency.workers import WorkerError
from bot.tables.rules import hints, moves
from bot.tables.view import TableView
from bot.words import advice as words
from bot.words import commands, labels
from bot.words.input_reasons import InputReason
from bot.words.plain import Names
from engine.board import NEUTRAL
from engine.refusal import Reason, Refusal
from engine.view import View
from maps.moved_modules import renamed_arguments

log = logging.getLogger(__name__)

Armies = app_commands.Range[int, 1, 100_000]


@app_commands.command(description=commands.ODDS)
@app_commands.rename(source="from")
@app_commands.describe(
    attackers=commands.HOW_MANY_ATTACK,
    defenders=commands.HOW_MANY_DEFEND,
    target=commands.OR_A_TARGET,
    source=commands.WHICH_SOURCE,
    keep=commands.HOW_MANY_TO_KEEP,
)
@app_commands.autocomplete(target=autocomplete.territories, source=autocomplete.territories)
async def odds(
    interaction: Interaction,
    attackers: Armies | None = None,
    defenders: Armies | None = None,
    target: str | None = None,
    source: str | None = None,
    keep: Armies = 1,
) -> None:
    async with answering(interaction) as context:
        battle = attacker = ""
        if target is not None:
            view = (await context.game()).view(context.caller.user_id)
            target = _held_territory(view, target)
            source = None if source is None else _bordering(view, source, target)
            # With a number of attackers, it does not matter who holds the source today.
            if attackers is None:
                source = source or _likeliest_source(view, target)
                _require_able(view, source, target)
                battle = "" if defenders else Names(view).battle(source, target)
                attackers, attacker = view.armies[source], words.attacker(view, source, target)
            defenders = defenders or view.armies[target]
        if not attackers or not defenders:
            raise Refusal(InputReason.ODDS_OF_WHAT)
        if attackers == 1:
            raise Refusal(InputReason.NONE_TO_ATTACK, armies=attackers)
        if attackers <= keep:
            raise Refusal(InputReason.KEEPS_ALL, armies=attackers, limit=attackers - 1)
        heading, *lines = await asyncio.to_thread(words.odds, attackers, defenders, keep, battle)
        await context.reply.privately(panel(text(heading, *filter(None, [attacker]), *lines)))


def _held_territory(view: View, typed: str) -> str:
    territory = lookup.territory(view.board, typed)
    _require_held(view, territory)
    return territory


def _require_held(view: View, territory: str) -> None:
    if territory in view.hidden:
        raise Refusal(InputReason.IN_THE_FOG, territory=territory)
    if view.owner[territory] is None:
        raise Refusal(InputReason.NOT_CLAIMED, territory=territory)


def _bordering(view: View, typed: str, target: str) -> str:
    source = lookup.territory(view.board, typed)
    if source == target:
        raise Refusal(InputReason.ATTACKS_ITSELF, source=source)
    if target not in view.board.borders[source]:
        raise Refusal(Reason.NO_BORDER, source=source, target=target)
    return source


def _likeliest_source(view: View, target: str) -> str:
    """The caller's strongest neighbour of the target, or else its strongest enemy neighbour."""
    harmless = (*view.friends_of(target), None, NEUTRAL)
    in_sight = (each for each in view.board.approaches[target] if each not in view.hidden)
    enemies = [each for each in in_sight if view.owner[each] not in harmless]
    if not enemies:
        raise Refusal(
            InputReason.NO_THREAT if view.viewer in harmless else Reason.OUT_OF_REACH, target=target
        )
    own = [each for each in enemies if view.owner[each] == view.viewer]
    source = max(own or enemies, key=view.armies.__getitem__)
    if view.armies[source] > 1:
        return source
    if own:
        raise Refusal(InputReason.YOURS_TOO_WEAK, target=target)
    if view.viewer not in harmless and view.hidden.intersection(view.board.approaches[target]):
        raise Refusal(Reason.OUT_OF_REACH, target=target)
    raise Refusal(InputReason.NEIGHBOURS_TOO_WEAK, target=target)


def _require_able(view: View, source: str, target: str) -> None:
    _require_held(view, source)
    if view.owner[source] == NEUTRAL:
        raise Refusal(InputReason.NEUTRAL_SOURCE, source=source)
    if view.owner[source] in view.friends_of(target):
        raise Refusal(InputReason.SAME_SIDE, source=source, target=target, owner=view.owner[source])
    if view.armies[source] == 1:
        raise Refusal(Reason.TOO_FEW_TO_ATTACK, source=source, target=target)


@app_commands.command(description=commands.HINT)
async def hint(interaction: Interaction) -> None:
    async with answering(interaction) as context:
        await context.reply.privately(await hint_panel(context))


@renamed_arguments(visit="context")
async def hint_panel(context: Context) -> Post:
    game = await context.game()
    moves.seat_in_game(game, context.caller.user_id)
    if not game.table.hints_allowed:
        return panel(text(words.no_hints(game.table)), *_switch(context, game))
    try:
        plan = await context.tables.hint(game, context.caller.user_id)
    except WorkerError as error:
        log.warning("game %d: no hint: %s", game.id, error)
        raise Refusal(InputReason.NO_HINT) from error
    view = game.view(context.caller.user_id)
    return panel(
        text(words.HINT_HEADING, *words.hint(view, plan)),
        text(words.HINT_NOTE),
        *_switch(context, game, button(labels.ASK_AGAIN, Control(Verb.HINT, game.id))),
    )


def _switch(context: Context, game: TableView, *beside: Item) -> list[Item]:
    allowed = game.table.hints_allowed
    switch = Control(Verb.ALLOW_HINTS, game.id, argument=str(int(not allowed)))
    hosts = context.caller.user_id == game.table.host_id and not game.table.rated
    return row(*beside, button(labels.hint_switch(allowed), switch) if hosts else None)


async def _again(context: Context, _: str) -> None:
    await context.reply.panel(await hint_panel(context))


async def _allow(context: Context, allowed: str) -> None:
    game = await context.commit(partial(hints.allow, hints=allowed == "1"))
    await context.tell(game, line(words.HINTS_ON if allowed == "1" else words.HINTS_OFF))


COMMANDS: Commands = (odds, hint)
TAPS: Taps = {Verb.HINT: _again, Verb.ALLOW_HINTS: _allow}
