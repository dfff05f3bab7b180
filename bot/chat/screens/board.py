"""The one live message of a game: its lobby, its board, or its result."""

import asyncio

from discord import ButtonStyle, ui

from bot.chat.controls import NO_CHOICE, Choice, Control, Screen, Verb
from bot.chat.post import Item, Post, Upload
from bot.chat.screens import lobby, phases, recent
from bot.chat.screens.console import Console
from bot.chat.screens.widgets import Option, button, menu, row, text, unframed
from bot.chat.words import board as words
from bot.chat.words import labels
from bot.chat.words.plain import Names
from bot.tables.game import Game, Speed
from bot.tables.tables import Tables
from engine.events import Victory
from engine.view import View
from render import draw_board

STANDINGS_LIMIT = 1500
HAPPENED_LIMIT = 1200
TABLE_MENU = {
    Verb.ZOOM: (labels.ZOOM, "🔍"),
    Verb.LOG: (labels.LOG, "📜"),
    Verb.SPEEDS: (labels.CPU_SPEED, "⏩"),
    Verb.HELP: (labels.HELP, "❓"),
    Verb.RULES: (labels.RULES, "📖"),
}


async def live(
    tables: Tables, game: Game, choice: Choice = NO_CHOICE, *, ping: bool = False
) -> Post:
    if not game.has_started:
        return await lobby.message(game)
    view, happened = game.view(), await recent.load(tables, game)
    person_to_move = game.is_open and view.cpu_of(view.seat) is None
    choice = phases.settle(choice, view) if person_to_move else NO_CHOICE
    picture = Upload(
        "board.png",
        await asyncio.to_thread(draw_board, game.map, recent.scene(view, happened, choice)),
        words.alt_text(view, game.map.name, happened.lines(Names(view, markdown=False))[-2:]),
    )
    if not game.is_open:
        return _result(game, view, picture)

    pinged = game.user_at(view.seat) if ping and person_to_move else None
    console = Console(game, view, choice)
    # The figures go above the map, so that map and controls share a phone's screen.
    return unframed(
        text(words.heading(view, ping=pinged, fortifying=choice.screen is Screen.FORTIFY)),
        text(*words.standings(view), limit=STANDINGS_LIMIT),
        picture.gallery(),
        *happened_text(view, happened),
        *(phases.controls(console) if person_to_move else _while_cpus_play(game, view)),
        *always(game, labels.CLOSE_UP),
        uploads=[picture],
        ping=pinged,
    )


def happened_text(view: View, happened: recent.Recent) -> list[Item]:
    lines = happened.lines(Names(view))
    return [text(*lines, limit=HAPPENED_LIMIT)] if lines else []


def always(game: Game, close_up_label: str) -> list[Item]:
    """The controls that are never stale."""
    return [
        ui.Separator(),
        *row(
            button(close_up_label, Control(Verb.CLOSE_UP, game.id)),
            button(labels.MY_CARDS, Control(Verb.CARDS, game.id)),
            button(labels.REGIONS, Control(Verb.REGIONS, game.id)),
        ),
        *_table_menu(game),
    ]


def speed_buttons(game: Game) -> list[Item]:
    return row(
        *(
            button(
                label,
                Control(Verb.SPEED, game.id, argument=speed),
                ButtonStyle.primary if speed is game.table.speed else ButtonStyle.secondary,
            )
            for speed, label in labels.SPEEDS.items()
        )
    )


def _table_menu(game: Game) -> list[Item]:
    options = [
        Option(label, verb, labels.MENU_HINTS[label], emoji)
        for verb, (label, emoji) in TABLE_MENU.items()
        if game.is_open or verb is not Verb.SPEEDS
    ]
    return menu(
        labels.TABLE_MENU if game.is_open else labels.RESULT_MENU,
        Control(Verb.MENU, game.id),
        options,
    )


def _while_cpus_play(game: Game, view: View) -> list[Item]:
    skip = Control(Verb.SPEED, game.id, choice=NO_CHOICE.encode(view.board), argument=Speed.INSTANT)
    return [
        text(words.cpu_prompt(view)),
        *speed_buttons(game),
        *row(None if view.people() else button(labels.SKIP, skip, ButtonStyle.success)),
    ]


def _result(game: Game, view: View, picture: Upload) -> Post:
    if view.winner is None:
        heading, lines = words.ABANDONED, words.standings(view)
    else:
        conquest = len(view.territories_of(view.winner)) == len(view.owner)
        heading = words.victory(view, view.winner, Victory.WORLD if conquest else Victory.ROUNDS)
        lines = words.ranking(view)
    return unframed(
        text(heading),
        picture.gallery(),
        text(*lines, limit=STANDINGS_LIMIT),
        text(words.aftermath(game.revealed_seed or "")),
        *_table_menu(game),
        uploads=[picture],
    )
