"""`/replay`, `/dice`, stepping through the turns, and following a game."""

from functools import partial

from discord import Interaction, app_commands

from bot.chat.messages.controls import Control, Verb
from bot.chat.messages.post import Post
from bot.chat.messages.widgets import button, panel, row, text
from bot.chat.receiving.context import Commands, Taps, Visit, attend
from bot.chat.screens import replay as screens
from bot.tables.model.game import Game
from bot.tables.model.limits import Ration
from bot.tables.rules import following
from bot.words import commands, labels
from bot.words import looking_back as words


@app_commands.command(description=commands.REPLAY)
async def replay(interaction: Interaction) -> None:
    async with attend(interaction) as visit:
        await _replay(visit)


@app_commands.command(description=commands.DICE)
async def dice(interaction: Interaction) -> None:
    async with attend(interaction) as visit:
        await _dice(visit)


async def _replay(visit: Visit, _: str = "") -> None:
    visit.tables.throttle.take(Ration.REPLAYS, visit.caller.user_id)
    game = await visit.played_game()
    await visit.reply.defer()
    await visit.reply.privately(await screens.timelapse(visit.tables, game))


async def dice_panel(visit: Visit) -> Post:
    return await screens.dice(visit.tables, await visit.played_game(), visit.caller.user_id)


async def _dice(visit: Visit, _: str = "") -> None:
    await visit.reply.privately(await dice_panel(visit))


async def latest_step(visit: Visit) -> Post:
    return await screens.step(visit.tables, await visit.game())


async def _step(visit: Visit, argument: str) -> None:
    number = int(argument.partition(":")[0] or 0)
    await visit.reply.panel(await screens.step(visit.tables, await visit.game(), number))


async def follow(visit: Visit) -> Post:
    """Picking it in the menu is enough. The panel is for changing one's mind."""
    return _following(visit, await visit.commit(partial(following.follow, following=True)))


async def _switch_following(visit: Visit, wanted: str) -> None:
    game = await visit.commit(partial(following.follow, following=wanted == "1"))
    await visit.reply.panel(_following(visit, game))


def _following(visit: Visit, game: Game) -> Post:
    follows = visit.caller.user_id in game.table.followers
    switch = Control(Verb.FOLLOW, game.id, argument=str(int(not follows)))
    return panel(
        text(words.FOLLOWING if follows else words.NOT_FOLLOWING),
        *row(button(labels.UNFOLLOW if follows else labels.FOLLOW, switch)),
    )


COMMANDS: Commands = (replay, dice)
TAPS: Taps = {
    Verb.REPLAY: _replay,
    Verb.STEP: _step,
    Verb.DICE: _dice,
    Verb.FOLLOW: _switch_following,
}
