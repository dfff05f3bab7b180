"""A player's cards and mission: by DM, in a private panel, and as an offer to trade."""

from discord import ButtonStyle, ui

from bot.chat.messages import widgets
from bot.chat.messages.controls import NO_CHOICE, Verb
from bot.chat.messages.post import Item, Post, Upload
from bot.chat.messages.widgets import MENU_OPTIONS, Option, menu, row, text
from bot.chat.screens import teams
from bot.chat.screens.console import Console
from bot.tables.rules.moves import is_on_turn
from bot.tables.tables import Tables
from bot.tables.view import TableView
from bot.words import cards as words
from bot.words import labels, missions
from bot.words.colours import style_in
from bot.words.personal import link
from bot.words.plain import Names, escape
from engine.view import View
from maps.translated import translated
from render import draw_hand

HAND_TEXT_LIMIT = 1800
MISSION_TEXT_LIMIT = 1000


async def panel(tables: Tables, game: TableView, user_id: int, note: str = "") -> Post:
    view = game.view(user_id)
    can_trade = is_on_turn(game, user_id) and view.may_trade and bool(view.sets())
    below = trade_offer(Console(game, view, NO_CHOICE)) if can_trade else [_description(view)]
    if view.options.teams:
        below += [*teams.hands(view), *row(teams.team_button(game))]
    return await _with_picture(tables, game, view, [*below, text(note)] if note else below)


async def by_dm(tables: Tables, game: TableView, user_id: int) -> Post:
    view = game.view(user_id)
    below = [
        _description(view),
        text(words.from_game(escape(translated(game.map).name), game.channel_id)),
        *row(ui.Button(label=labels.OPEN_GAME, url=link(game))),
    ]
    return await _with_picture(tables, game, view, below)


def trade_offer(console: Console) -> list[Item]:
    """The controls for trading a set, each known by its index. For private messages only."""
    view = console.view
    names = Names(view, markdown=False)
    others = [
        Option(words.cards(names, cards), str(number), words.set_worth(view, names, cards))
        for number, cards in enumerate(view.sets())
    ][1 : MENU_OPTIONS + 1]
    best = console.button(
        labels.trade_for(view.value_of(view.sets()[0])), Verb.TRADE, 0, ButtonStyle.success
    )
    return [
        _description(view, can_trade=True),
        *row(best),
        *menu(labels.OTHER_SETS, console.control(Verb.TRADE), others),
    ]


def _description(view: View, *, can_trade: bool = False) -> Item:
    return text(*words.hand_lines(view, can_trade=can_trade), limit=HAND_TEXT_LIMIT)


async def _with_picture(tables: Tables, game: TableView, view: View, below: list[Item]) -> Post:
    uploads = []
    if view.hand:
        held, best = view.territories_of(view.viewer), next(iter(view.sets()), ())
        picture = await tables.painter.draw(
            draw_hand, game.map, view.hand, held, best, dict(words.SYMBOLS)
        )
        uploads = [Upload("cards.png", picture, words.hand_alt(view))]
    mission = missions.own(view)
    return widgets.panel(
        *([text(*mission, limit=MISSION_TEXT_LIMIT)] if mission else []),
        text(words.hand_heading(view)),
        *(upload.gallery() for upload in uploads),
        *below,
        uploads=uploads,
        colour=style_in(view, view.viewer or 0).colour,
    )
