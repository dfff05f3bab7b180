"""`/season`: the tables of a server's seasons, and closing the running one."""

from discord import ButtonStyle, Interaction, app_commands

from bot.chat.handlers.server import managed_server
from bot.chat.messages.controls import NO_GAME, Control, Verb
from bot.chat.messages.post import Item
from bot.chat.messages.widgets import (
    MENU_OPTIONS,
    Option,
    button,
    line,
    menu,
    paged,
    panel,
    row,
    text,
)
from bot.chat.receiving.context import Commands, Context, Taps, answering
from bot.tables.storage.ratings import Standing
from bot.tables.storage.seasons import Season
from bot.words import labels
from bot.words import seasons as words

PLACES_A_PAGE = 25
EVERYONE = -1
"""As a limit in SQLite."""


@app_commands.command(description=words.SEASON)
async def season(interaction: Interaction) -> None:
    async with answering(interaction) as context:
        await _show(context, "")


async def _show(context: Context, argument: str) -> None:
    """The argument is `NUMBER` or `NUMBER:PAGE`. Without one it shows the running season."""
    number, _, wanted = argument.partition(":")
    seasons = await context.tables.seasons.of(context.guild_id)
    shown = next((each for each in seasons if str(each.number) == number), seasons[0])
    standings = await _standings(context, shown)
    pages = max(1, -(-len(standings) // PLACES_A_PAGE))
    page = int(wanted or 0) % pages
    following = (page + 1) % pages
    more = Control(Verb.SEASON, NO_GAME, argument=f"{shown.number}:{following}")
    close = Control(Verb.ASK_TO_CLOSE_SEASON, NO_GAME, argument=str(shown.number))
    may_close = standings and shown is seasons[0] and context.interaction.permissions.manage_guild
    await context.reply.panel(
        panel(
            text(*words.table(shown, standings[page * PLACES_A_PAGE :][:PLACES_A_PAGE])),
            *_season_menu(seasons, shown),
            *row(
                button(labels.next_page(following + 1, pages), more) if pages > 1 else None,
                button(words.close(), close) if may_close else None,
            ),
        )
    )


async def _standings(context: Context, season: Season) -> list[Standing]:
    if season.closed_at is None:
        return await context.tables.ratings.leaders(context.guild_id, EVERYONE)
    return await context.tables.seasons.table(context.guild_id, season.number)


def _season_menu(seasons: list[Season], shown: Season) -> list[Item]:
    if len(seasons) == 1:
        return []
    options = [Option(words.name(each), str(each.number), chosen=each is shown) for each in seasons]
    size = MENU_OPTIONS - 1
    # To turn the menu's page is to pick that page's first season.
    offered = paged(options, 0, lambda page: options[page * size].value)
    return menu(words.pick(), Control(Verb.SEASON, NO_GAME), offered)


async def _ask_to_close(context: Context, number: str) -> None:
    managed_server(context.interaction)
    close = Control(Verb.CLOSE_SEASON, NO_GAME, argument=number)
    await context.reply.panel(
        panel(
            text(words.confirm_close(int(number))),
            *row(
                button(words.close(), close, ButtonStyle.danger),
                button(words.keep(), Control(Verb.DISMISS, NO_GAME)),
            ),
        )
    )


async def _close(context: Context, number: str) -> None:
    guild_id, seasons = managed_server(context.interaction), context.tables.seasons
    await seasons.close(guild_id, int(number), context.tables.now())
    running, closed, *_ = await seasons.of(guild_id)
    standings = (await _standings(context, closed))[:PLACES_A_PAGE]
    await context.reply.panel(line(words.has_begun(running.number)))
    with await context.speaking_in_public():
        post = panel(text(*words.table(closed, standings)), text(words.has_begun(running.number)))
    await context.interaction.followup.send(**post.for_sending())


COMMANDS: Commands = (season,)
TAPS: Taps = {
    Verb.SEASON: _show,
    Verb.ASK_TO_CLOSE_SEASON: _ask_to_close,
    Verb.CLOSE_SEASON: _close,
}
