"""Moves by slash command."""

from functools import partial

from discord import Interaction, app_commands

from bot.chat.receiving import autocomplete
from bot.chat.receiving.context import Commands, answering
from bot.parsing import lookup, move_arguments
from bot.tables.rules import moves
from bot.words import commands as words
from engine import actions
from engine.view import View


async def play(interaction: Interaction, decide: moves.Decide) -> None:
    async with answering(interaction) as context:
        await context.request(partial(moves.move, decide=decide))


def find(view: View, typed: str) -> str:
    return lookup.territory(view.board, typed)


def aim(view: View, target: str, source: str | None) -> tuple[str | None, str]:
    """The ids of an attack's source, if one was typed, and of its target."""
    return None if source is None else find(view, source), find(view, target)


@app_commands.command(description=words.PLACE)
@app_commands.describe(territory=words.WHERE_TO_PLACE, armies=words.HOW_MANY_TO_PLACE)
@app_commands.autocomplete(territory=autocomplete.placements)
async def place(interaction: Interaction, territory: str, armies: str | None = None) -> None:
    await play(interaction, lambda view: move_arguments.place(view, find(view, territory), armies))


@app_commands.command(description=words.TRADE)
@app_commands.describe(cards=words.WHICH_CARDS)
@app_commands.autocomplete(cards=autocomplete.sets)
async def trade(interaction: Interaction, cards: str | None = None) -> None:
    await play(interaction, lambda view: move_arguments.trade(view, cards))


@app_commands.command(description=words.ATTACK)
@app_commands.rename(source="from")
@app_commands.describe(
    target=words.WHICH_TARGET, source=words.WHICH_SOURCE, dice=words.HOW_MANY_DICE
)
@app_commands.autocomplete(target=autocomplete.targets, source=autocomplete.attackers)
async def attack(
    interaction: Interaction, target: str, source: str | None = None, dice: int | None = None
) -> None:
    await play(interaction, lambda view: actions.Attack(*aim(view, target, source), dice))


@app_commands.command(description=words.BLITZ)
@app_commands.rename(source="from")
@app_commands.describe(
    target=words.WHICH_TARGET, source=words.WHICH_SOURCE, keep=words.HOW_MANY_TO_KEEP
)
@app_commands.autocomplete(target=autocomplete.targets, source=autocomplete.attackers)
async def blitz(
    interaction: Interaction, target: str, source: str | None = None, keep: int = 1
) -> None:
    await play(interaction, lambda view: actions.Blitz(*aim(view, target, source), keep))


@app_commands.command(description=words.OCCUPY)
@app_commands.describe(armies=words.HOW_MANY_TO_MOVE)
async def occupy(interaction: Interaction, armies: str | None = None) -> None:
    await play(interaction, lambda view: move_arguments.occupy(view, armies))


@app_commands.command(description=words.FORTIFY)
@app_commands.rename(source="from", target="to")
@app_commands.describe(
    source=words.FORTIFY_FROM, target=words.FORTIFY_TO, armies=words.HOW_MANY_TO_MOVE
)
@app_commands.autocomplete(source=autocomplete.fortify_sources, target=autocomplete.fortify_targets)
async def fortify(
    interaction: Interaction, source: str, target: str, armies: str | None = None
) -> None:
    await play(
        interaction,
        lambda view: move_arguments.fortify(view, find(view, source), find(view, target), armies),
    )


@app_commands.command(description=words.DONE)
async def done(interaction: Interaction) -> None:
    await play(interaction, lambda _: actions.EndTurn())


@app_commands.command(description=words.UNDO)
async def undo(interaction: Interaction) -> None:
    await play(interaction, lambda _: actions.Undo())


COMMANDS: Commands = (place, trade, attack, blitz, occupy, fortify, done, undo)
