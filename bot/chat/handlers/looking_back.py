"""`/review`, `/replay`, `/dice`, stepping through the turns, and following a game."""

from functools import partial

from discord import Interaction, app_commands

from bot.chat.messages.controls import Control, Verb
from bot.chat.messages.post import Post
from bot.chat.messages.widgets import button, panel, row, text
from bot.chat.receiving.context import Commands, Context, Taps, answering
from bot.chat.screens import replay as screens
from bot.chat.screens.review import review_post
from bot.tables.model.limits import Quota
from bot.tables.rules import following
from bot.tables.view import TableView
from bot.words import commands, labels
from bot.words import looking_back as words
from maps.moved_modules import renamed_arguments


@app_commands.command(description=commands.REVIEW)
async def review(interaction: Interaction) -> None:
    async with answering(interaction) as context:
        await _review(context)


@app_commands.command(description=commands.REPLAY)
async def replay(interaction: Interaction) -> None:
    async with answering(interaction) as context:
        await _replay(context)


@app_commands.command(description=commands.DICE)
async def dice(interaction: Interaction) -> None:
    async with answering(interaction) as context:
        await _dice(context)


async def _review(context: Context, _: str = "") -> None:
    game = await context.played_game()
    await context.reply.defer()
    found = await context.tables.review(game, context.caller.user_id)
    await context.reply.privately(await review_post(game, found))


async def _replay(context: Context, _: str = "") -> None:
    context.tables.throttle.take(Quota.REPLAYS, context.caller.user_id)
    game = await context.played_game()
    await context.reply.defer()
    await context.reply.privately(await screens.timelapse(context.tables, game))


@renamed_arguments(visit="context")
async def dice_panel(context: Context) -> Post:
    return await screens.dice(context.tables, await context.played_game(), context.caller.user_id)


async def _dice(context: Context, _: str = "") -> None:
    await context.reply.privately(await dice_panel(context))


@renamed_arguments(visit="context")
async def latest_step(context: Context) -> Post:
    return await screens.step(context.tables, await context.game())


async def _step(context: Context, argument: str) -> None:
    number = int(argument.partition(":")[0] or 0)
    await context.reply.panel(await screens.step(context.tables, await context.game(), number))


@renamed_arguments(visit="context")
async def follow(context: Context) -> Post:
    """Follows the game at once, and returns a panel with a button to unfollow."""
    return _follow_panel(context, await context.commit(partial(following.follow, following=True)))


async def _switch_following(context: Context, wanted: str) -> None:
    game = await context.commit(partial(following.follow, following=wanted == "1"))
    await context.reply.panel(_follow_panel(context, game))


def _follow_panel(context: Context, game: TableView) -> Post:
    follows = context.caller.user_id in game.table.followers
    switch = Control(Verb.FOLLOW, game.id, argument=str(int(not follows)))
    return panel(
        text(words.FOLLOWING if follows else words.NOT_FOLLOWING),
        *row(button(labels.UNFOLLOW if follows else labels.FOLLOW, switch)),
    )


COMMANDS: Commands = (review, replay, dice)
TAPS: Taps = {
    Verb.REVIEW: _review,
    Verb.REPLAY: _replay,
    Verb.STEP: _step,
    Verb.DICE: _dice,
    Verb.FOLLOW: _switch_following,
}
