"""`/odds` and `/hint`."""

import asyncio
import logging
from functools import partial

from discord import Interaction, app_commands

from bot.chat import autocomplete, lookup
from bot.chat.controls import Control, Verb
from bot.chat.post import Item, Post
from bot.chat.screens.widgets import button, line, panel, row, text
from bot.chat.slips import Slip
from bot.chat.visit import Commands, Taps, Visit, attend
from bot.chat.words import advice as words
from bot.chat.words import commands, labels
from bot.chat.words.plain import Names
from bot.tables import hints, moves
from bot.tables.game import Game
from bot.tables.limits import Ration
from bot.tables.workers import WorkerError
from engine.cpu.variant_advice import plan_with_options
from engine.refusal import Refusal
from engine.view import View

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
    async with attend(interaction) as visit:
        battle = ""
        if target is not None:
            view = (await visit.game()).view(visit.caller.user_id)
            source, target = _battle(view, source, target)
            _require_in_sight(view, source)
            battle = "" if attackers or defenders else Names(view).battle(source, target)
            attackers, defenders = (
                attackers or view.armies[source],
                defenders or view.armies[target],
            )
        if not attackers or not defenders:
            raise Refusal(Slip.ODDS_OF_WHAT)
        if attackers <= keep:
            raise Refusal(Slip.NONE_TO_ATTACK, armies=attackers)
        lines = await asyncio.to_thread(words.odds, attackers, defenders, keep, battle)
        await visit.reply.privately(panel(text(*lines)))


def _battle(view: View, source: str | None, typed: str) -> tuple[str, str]:
    target = lookup.territory(view.board, typed)
    _require_in_sight(view, target)
    if source is not None:
        return lookup.territory(view.board, source), target
    # For one's own territory, the question is how safe it is.
    harmless = (*view.friends_of(target), None)
    enemies = [each for each in view.board.approaches[target] if view.owner[each] not in harmless]
    own = [each for each in enemies if view.owner[each] == view.viewer]
    if not enemies:
        raise Refusal(Slip.NO_THREAT, target=target)
    return max(own or enemies, key=view.armies.__getitem__), target


def _require_in_sight(view: View, territory: str) -> None:
    if territory in view.hidden:
        raise Refusal(Slip.IN_THE_FOG, territory=territory)


@app_commands.command(description=commands.HINT)
async def hint(interaction: Interaction) -> None:
    async with attend(interaction) as visit:
        await visit.reply.privately(await hint_panel(visit))


async def hint_panel(visit: Visit) -> Post:
    game = await visit.game()
    moves.seat_in_game(game, visit.caller.user_id)
    if not game.table.hints_allowed:
        return panel(text(words.no_hints(game.table)), *_switch(visit, game))
    moves.seat_on_turn(game, visit.caller.user_id)
    visit.tables.throttle.take(Ration.HINTS, visit.caller.user_id)
    view = game.view(visit.caller.user_id)
    try:
        plan = await visit.tables.workers.run(plan_with_options, view, server=game.guild_id)
    except WorkerError as error:
        log.warning("game %d: no hint: %s", game.id, error)
        raise Refusal(Slip.NO_HINT) from error
    return panel(
        text(words.HINT_HEADING, *words.hint(view, plan)),
        text(words.HINT_NOTE),
        *_switch(visit, game, button(labels.ASK_AGAIN, Control(Verb.HINT, game.id))),
    )


def _switch(visit: Visit, game: Game, *beside: Item) -> list[Item]:
    allowed = game.table.hints_allowed
    switch = Control(Verb.ALLOW_HINTS, game.id, argument=str(int(not allowed)))
    hosts = visit.caller.user_id == game.table.host_id and not game.table.rated
    return row(*beside, button(labels.hint_switch(allowed), switch) if hosts else None)


async def _again(visit: Visit, _: str) -> None:
    await visit.reply.panel(await hint_panel(visit))


async def _allow(visit: Visit, allowed: str) -> None:
    game = await visit.commit(partial(hints.allow, hints=allowed == "1"))
    await visit.tell(game, line(words.HINTS_ON if allowed == "1" else words.HINTS_OFF))


COMMANDS: Commands = (odds, hint)
TAPS: Taps = {Verb.HINT: _again, Verb.ALLOW_HINTS: _allow}
